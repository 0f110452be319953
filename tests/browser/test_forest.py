from playwright.sync_api import expect


def test_a_tree_opens_node_by_node_and_closes_at_the_same_step(app):
    app.open("/forest?data=weather&step=3")
    app.button("Open this tree").click()
    expect(app.sentence).to_contain_text("Tree 4 starts from its 14 draws")
    app.press("End")
    app.button("Back to the forest").click()
    expect(app.sentence).to_contain_text("Tree 4 draws 14 rows")
    app.at_step(3)
