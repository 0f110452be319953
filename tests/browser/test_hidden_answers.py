"""“Hide the answer”: no panel tells a result before its key press."""

from playwright.sync_api import expect


def test_hiding_the_answer_takes_two_presses_a_step(app):
    app.open("/tree?data=weather").press("h")
    expect(app.sentence).to_contain_text("What happens next?")
    expect(app.working.locator(".ss-result")).to_be_hidden()
    expect(app.tree.locator(".ss-node-title:visible")).to_have_text(["?"])
    app.press("PageDown")
    app.at_step(0)
    expect(app.working.locator(".ss-result")).to_have_text("=0.247")
    app.press("PageDown")
    app.at_step(1)
    expect(app.sentence).to_have_text("5 rows here have outlook = sunny. What happens next?")


def test_a_hidden_update_does_not_move_the_boundary_yet(app):
    boundary = app.open("/?unit=update&step=1").page.locator(".ss-marks .ss-mark-after")
    before = boundary.get_attribute("d")
    app.press("h", "Space")
    expect(app.sentence).to_contain_text("Row 51 has x = (1, 7, 4.7)")
    expect(boundary).to_have_attribute("d", before)
    app.press("Space")
    expect(boundary).not_to_have_attribute("d", before)


def test_a_hidden_row_looks_the_same_whether_or_not_it_is_a_mistake(app):
    app.open("/?data=li-hang&unit=row&step=1").press("h", "ArrowRight")
    app.at_step(2)  # z = 0 is right for the two positive rows, and wrong for the third.
    symbols = app.working.locator(".ss-symbols").all_text_contents()
    app.press("ArrowRight", "ArrowRight")
    app.at_step(3)
    expect(app.working.locator(".ss-symbols")).to_have_text(symbols)
    expect(app.page.locator(".ss-counter")).to_contain_text("update 0")
    app.press("ArrowRight")
    expect(app.page.locator(".ss-counter")).to_contain_text("update 1")


def test_the_order_of_the_scores_does_not_give_a_hidden_answer_away(app):
    app.open("/tree?data=wine&test=0").press("H")
    expect(app.page.locator("[data-panel=scores] td").first).to_have_text("alcalinity_of_ash")


def test_a_hidden_round_does_not_show_its_new_weights(app):
    app.open("/boosting?data=li-hang-boosting").button("Rows and weights").click()
    rows = app.page.get_by_test_id("rows")
    app.press("h", "ArrowRight", "ArrowRight")  # The first press answers step 0.
    app.at_step(1)
    expect(rows).not_to_contain_text("wrong")
    app.press("ArrowRight")
    expect(rows).to_contain_text("wrong")


def test_a_hidden_round_shows_no_tree_yet(app):
    titles = app.open("/boosting?data=li-hang-boosting&step=1").tree.locator(
        ".ss-node-title:visible"
    )
    app.press("h", "ArrowRight")
    app.at_step(2)
    expect(titles).to_have_text(["?"])
    app.press("ArrowRight")
    expect(app.tree).to_contain_text("8.5")  # Li Hang's second stump


def test_the_compared_scores_get_their_order_back_with_the_answer(app):
    first = app.open("/compare?data=wine&test=0").page.locator("[data-panel=scores2] td").first
    app.press("h")
    expect(first).to_have_text("alcalinity_of_ash")
    app.press("ArrowRight")
    expect(first).to_have_text("proline")  # scikit-learn's root on all of wine


def test_a_followed_row_waits_for_its_leaf(app):
    path = app.open("/tree?data=weather&row=1").page.get_by_test_id("path")
    app.press("h", *["ArrowRight"] * 4)
    app.at_step(2)  # sunny, then high humidity
    expect(path).to_contain_text("Answers are hidden")
    app.press("ArrowRight")
    expect(path).to_contain_text("Row 1 gets the answer no")
    app.press("Home")
    expect(path).to_contain_text("Answers are hidden")
    app.press("h")
    expect(path).to_contain_text("Row 1 gets the answer no")


def test_the_mistakes_of_an_unfinished_epoch_stay_covered(app):
    cover = app.open("/?data=li-hang&unit=row&step=3").page.locator(".ss-mark-future")
    after_one_epoch = cover.get_attribute("d")
    app.press("h", *["ArrowRight"] * 4)
    app.at_step(5)
    expect(cover).to_have_attribute("d", after_one_epoch)
    expect(cover).to_have_css("fill-opacity", "1")
    app.press("ArrowRight", "ArrowRight")  # The third row ends the second epoch.
    expect(cover).not_to_have_attribute("d", after_one_epoch)


def test_the_trees_that_pruning_has_not_reached_stay_covered(app):
    app.open("/tree?data=iris&test=0&algorithm=cart&pruning=cost-complexity")
    while "pruning" not in app.page.locator(".ss-counter").inner_text():
        app.press("ArrowRight")
    cover = app.page.locator(".ss-mark-ahead")
    expect(cover).to_have_css("fill", "none")
    app.press("ArrowLeft", "h", "ArrowRight")
    expect(cover).to_have_css("fill", "rgb(255, 255, 255)")
    app.button("α sequence").click()
    rows = app.page.get_by_test_id("alphas").locator("tbody tr:visible")
    expect(rows).to_have_count(1)
    app.press("ArrowRight")
    expect(rows).to_have_count(2)
    app.press("End")
    expect(rows.last.locator("td").first).to_have_text("1")  # down to the root alone


def test_a_tab_that_asks_the_server_keeps_the_answer_hidden(app):
    app.open("/tree?data=iris&algorithm=cart&step=1").press("h", "ArrowRight")
    app.button("Error by size").click()
    expect(app.page.locator("[data-panel=errors]")).to_contain_text("Each point is a depth limit")
    expect(app.sentence).to_contain_text("What happens next?")
    for tab, panel in [("Thresholds", "thresholds"), ("Choose the split", "choose")]:
        app.button(tab).click()
        expect(app.page.locator(f"[data-panel={panel}]")).to_contain_text("comes with the answer")
    app.press("ArrowRight")
    expect(app.button("Make a leaf")).to_be_visible()


def test_the_numbers_of_a_question_are_those_of_its_own_row(app):
    app.open("/?data=li-hang&rule=margin&eta=1&unit=update&step=1").button("Numbers").click()
    app.press("h", "ArrowRight")  # Li Hang: w = (3, 3) and b = 1 now meet x = (1, 1).
    cells = app.page.locator("[data-panel=table] tbody tr").last.locator("td:not(:first-child)")
    expect(cells).to_have_text(["1", "3", "", ""])
    app.press("ArrowRight")
    expect(cells).to_have_text(["1", "3", "−1", "2"])


def test_a_hidden_epoch_neither_counts_nor_rings_its_mistakes(app):
    app.open("/?data=li-hang").press("h", "ArrowRight")
    app.at_step(1)
    expect(app.page.locator(".ss-counter")).to_contain_text("update 0")
    expect(app.page.locator(".ss-marks .ss-mark-current")).to_have_count(0)


def test_the_weights_wait_on_their_contours(app):
    app.open("/?data=moons&algorithm=adaline&eta=0.1&step=1").button("Contours").click()
    ring = app.page.locator("[data-panel=contours] .ss-mark-current")
    before = ring.get_attribute("d")
    app.press("h", "ArrowRight")
    app.at_step(2)
    expect(ring).to_have_attribute("d", before)


def test_a_hidden_round_starts_from_the_last_rounds_weights(app):
    app.open("/boosting?data=li-hang-boosting&step=1").button("Rows and weights").click()
    app.press("h", "ArrowRight")
    seventh = app.page.get_by_test_id("rows").locator("tbody tr").nth(6).locator("td")
    expect(seventh).to_have_text(["7", "positive", "0.1667", "", ""])  # Li Hang's D₂
    expect(app.page.locator("[data-panel=plot] .ss-marks .ss-mark-cut")).to_have_count(0)


def test_a_pruning_question_names_its_validation_rows(app):
    link = "/tree?data=watermelon-2&pruning=reduced-error&validation_rows=4,5,8,9,11,12,13"
    app.open(link).press("End", "ArrowLeft", "ArrowLeft", "h", "ArrowRight")  # the root
    expect(app.sentence).to_contain_text("What becomes of the split on")
    expect(app.working.get_by_text("Their numbers")).to_be_visible()
    expect(app.working).to_contain_text("4 (是), 5 (是), 8 (是), 9 (否), 11 (否), 12 (否), 13 (否)")
    expect(app.working).not_to_contain_text("accuracy")


def test_the_weakest_link_is_not_pointed_at_before_the_answer(app):
    app.open("/tree?data=iris&test=0&algorithm=cart&pruning=cost-complexity&step=14")
    app.press("h", "ArrowRight")
    expect(app.sentence).to_have_text("Which split is the weakest link?")
    expect(app.tree.locator(".ss-active")).to_have_count(0)
    app.press("ArrowRight")
    expect(app.tree.locator(".ss-active")).to_have_count(1)


def test_the_compared_roots_stay_answered(app):
    app.open("/compare?data=weather").press("h", "ArrowRight", "ArrowRight")
    app.at_step(1)
    expect(app.sentence).to_contain_text("What happens next?")
    expect(app.page.locator("[data-panel=scores0]").get_by_text("0.247")).to_be_visible()
