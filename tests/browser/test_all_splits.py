from playwright.sync_api import expect


def test_a_losing_threshold_shows_its_working_in_fractions(app):
    app.open("/tree?data=li-hang-boosting&algorithm=cart&score=after&fractions=1")
    app.button("All splits").click()
    rivals = app.page.get_by_test_id("rivals")
    rivals.get_by_text("List every threshold and subset").click()
    rivals.get_by_text("x ≤ 8.5").click()
    working = app.page.get_by_test_id("working")
    expect(working).to_contain_text("Working for x ≤ 8.5")
    expect(working.locator(".ss-result mfrac mn")).to_have_text(["2", "5"])  # 9/10 · 4/9
    expect(rivals.locator("tbody tr")).to_have_count(9)
