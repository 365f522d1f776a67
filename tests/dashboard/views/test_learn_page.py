import pytest

from analysis.teaching.lessons import course


def test_a_lesson_is_completed_by_tapping_and_presented_by_keys(visit):
    tab, lesson = visit("/learn?topic=lessons&lesson=price"), course()["price"]
    for number, step in enumerate(lesson.steps, 1):
        tab.shows(f"{number} of {len(lesson.steps)}")
        assert not tab.page.locator(".answer").count()
        tab.tap(f"guess {step.answer}")
        tab.shows("✓ Right")
        tab.tap("forward")
    tab.shows("You got 4 of 4 right")
    tab.click("Teach")
    tab.shows("opens only on this computer")
    assert not tab.page.locator("img.qr").count()
    assert tab.page.locator(".slide a").get_attribute("href").endswith("/learn?topic=lessons&lesson=price")
    tab.tap("present")
    tab.page.wait_for_selector(".presenting")
    for key in ("Space", "PageDown", "ArrowLeft", "ArrowRight", "ArrowRight"):
        tab.page.keyboard.press(key)
    tab.shows(f"{course()['running-out'].title} · 2 of")


@pytest.mark.parametrize(("width", "presenting"), [(360, 0), (850, 0), (1280, 1)])
def test_a_lessons_ladder_stays_within_its_panel(visit, width, presenting):
    tab = visit(f"/learn?topic=lessons&lesson=laps&step=1&guessed=1:Pass&present={presenting}", width=width)
    tab.shows("a rival takes it")
    panel, last = (tab.page.locator(each).last.bounding_box() for each in (".answer", ".bars small"))
    assert last["x"] + last["width"] < panel["x"] + panel["width"]
