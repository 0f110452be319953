from tests.boards import notices, scene_of


def test_the_totals_are_said_above_the_player():
    """One leaf of 5 no and 9 yes. Saying yes costs 5 × 4, and saying no costs 9 × 1."""
    scene = scene_of("tree", data="weather", depth=0, costs="0,4,1,0")
    assert "training rows: 20 ignoring the costs, 9 using them" in notices(scene)
