def test_the_test_and_the_days_questions_survive_a_reload_and_back(visit):
    tab = visit("/learn")
    tab.shows("last only in this page’s address")
    tab.tap("test")
    tab.shows("Question 1 of 20")
    tab.tap("guess Take")
    tab.shows("Question 2 of 20")
    tab.settle()
    tab.page.go_back()
    tab.shows("1 of 20 answered")
    tab.settle()
    tab.tap("questions")
    tab.shows("Question 1 of 10")
    assert "%" not in tab.page.locator(".slide").inner_text()
    tab.tap("guess Take")
    tab.shows("Open in Position")
    tab.settle()
    answered = tab.page.locator(".slide").inner_text()
    tab.page.reload()
    assert tab.page.locator(".slide").inner_text() == answered


def test_a_table_size_chosen_under_chips_is_not_todays(visit):
    tab = visit("/learn?topic=chips&size=4")
    tab.click("Table size, units and method")
    tab.page.get_by_label("Players").get_by_text("7").click()
    tab.comes_to_hold("shown_size", "7")
    tab.click("Today")
    tab.page.wait_for_selector('[data-tap="size 4"][aria-pressed=true]')
    assert tab.field("size") == "4"
