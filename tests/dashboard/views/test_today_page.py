def test_a_practice_question_is_answered_and_tallied(visit):
    tab = visit("/learn")
    tab.click("Practice")
    tab.shows("Take or pass?")
    assert "%" not in tab.page.locator(".slide").inner_text()
    tab.tap("guess Take")
    right = "✓ Right" in tab.page.locator(".answer").inner_text()
    tab.shows(f"{int(right)} of 1 right")
    tab.tap("next")
    tab.shows("Take or pass?")
    assert (tab.field("missed") is None) == right
    asked = tab.page.locator(".slide").inner_text()
    tab.page.reload()
    assert tab.page.locator(".slide").inner_text() == asked
    tab.page.go_back()
    tab.shows("These cards score")
    tab.click("Practice")
    assert tab.page.locator(".slide").inner_text() == asked
