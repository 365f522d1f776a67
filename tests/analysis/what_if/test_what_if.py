import io
import json
from dataclasses import replace

import pandas as pd
import pytest

import analysis
from analysis import advise
from analysis.advice.cache import clear_cache
from analysis.advice.question import Question
from analysis.advice.words.verdict import verdict
from analysis.teaching.quiz import Ask, quiz
from analysis.what_if import export
from analysis.what_if.compare import Comparison, differences
from analysis.what_if.decision_map import DecisionMap
from analysis.what_if.prices import BreakEven, PriceList, price_of, prices_by_table
from analysis.what_if.removed import RemovedNine
from analysis.what_if.rules import RuleChanges
from analysis.what_if.sweeps import Sweep
from analysis.what_if.variations import Axis, along, varied
from dashboard.charts.what_if import break_even, side_by_side
from engine import Action, InputError, Position
from engine.position import after_laps
from tests.helpers import ENDGAME, MIDDLE, NEARLY_OVER, plain_values


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    [
        ("21:3/-:5/-:12/-:13", {"pot": 5}, "21:5/-:5/-:11/-:12"),
        ("21:3/-:5/-:12/-:13", {"pot": 1}, "21:1/-:5/-:14/-:13"),
        ("21:3/-:5/-:12/-:13", {"chips": 0, "card": 9}, "9:3/-:0/-:15/-:15"),
        ("21:3/-:5/-:12/-:13", {"rival": (1, 2), "pot": 4}, "21:4/-:5/-:2/-:22"),
        ("21:3/-:5/-/-", {"pot": 9}, "21:9/-:5/-/-"),
        ("21:3/-:5/-/-", {"rival": (2, 4)}, "21:3/-:5/-:21/-:4"),
        ("21:3/-:5/-:12/-:13", {"pot": 29}, "None"),
        ("21:3/-:5/-/-", {"chips": 31}, "None"),
        ("21:3/-:5/9,x:0-3/-/-/left=15", {"pot": 4}, "21:4/-:5/9,x:0-3/-/-/left=15"),
        ("21:20/-:5/-:0-4/-:0-5", {"pot": 0}, "21:0/-:5/-/-"),
    ],
)
def test_chips_are_conserved(text, change, expected):
    assert str(varied(Position.parse(text), **change)) == expected


def test_a_sweep_goes_as_far_as_the_rivals_can_pay_and_holds_the_given_position():
    position = Position.parse("22:1/5:25/18:3/4:4")
    assert list(along(position, Axis.POT)) == list(range(9))
    assert list(along(position, Axis.CHIPS)) == [*range(21), 25]
    assert list(along(position, Axis.CARD)) == sorted([22, *position.unseen])


@pytest.mark.parametrize("vary", ["pot", "chips", "card"])
def test_sweeps_match_a_plain_recursion_in_endgames(vary):
    frame = analysis.sweep(NEARLY_OVER, vary=vary, styles="expert")
    assert set(frame.method) == {"exact"}
    for row in frame.iloc[1::4].itertuples():
        values = plain_values(Position.parse(row.position), "win", ["expert"] * 3)
        assert (row.take_win, row.take_score, row.pass_win, row.pass_score) == pytest.approx(
            (*values[Action.TAKE], *values[Action.PASS])
        )


def test_a_map_gives_each_cell_the_answer_of_its_position():
    frame = analysis.decision_map(MIDDLE, x="card", y="rival", seat=2, size=3)
    assert (sorted(set(frame.card)), sorted(set(frame.rival))) == ([19, 21, 23], [12, 13, 14])
    for row in frame.itertuples():
        advice = advise(row.position)
        assert (row.best, row.confidence, row.edge_win) == (advice.best, advice.confidence, advice.edge.win.mean)


@pytest.mark.parametrize("text", ["30:0/-:11/-:11/-:11", "27:4/-:10/-:10/-:9"])
def test_a_card_has_one_price_in_the_verdict_break_even_the_lists_and_a_quiz(text):
    question = Question.of(text)
    price = price_of(question)
    words = verdict(analysis.explain(text).advice)
    assert words.sequel.startswith(f"then take it with {price}")
    assert BreakEven(question).result().finding == f"Take the {text[:2]} at {price}."
    rungs = BreakEven(question).result().frame.set_index("pot").query("confidence == 'clear'").best
    assert set(rungs.loc[price.low : price.high]) <= {"take"}
    assert quiz(Ask.PRICE, question).right == (str(price.pot),)
    for axis in (Axis.CARD, Axis.CHIPS):
        (row,) = next(PriceList(question, axis).snapshots()).frame.itertuples()
        assert (row.position, row.price, row.price_low, row.price_high) == (text, price.pot, price.low, price.high)


def test_a_card_is_cheapest_among_strong_rivals():
    newcomers, mixed, strong = (each.pot for each in prices_by_table(Question.of("30:0/-:11/-:11/-:11")).values())
    assert newcomers >= mixed > strong


def test_break_even_shows_the_card_each_time_that_it_reaches_the_mover():
    frame = BreakEven(Question.of("21:4/20,22:4/7-9,30:2/14:23", rollouts=50)).result().frame
    assert list(frame.position) == [f"21:{4 + 3 * n}/20,22:{4 - n}/7-9,30:{2 - n}/14:{23 - n}" for n in (-1, 0, 1, 2)]


def test_a_pin_has_the_figures_of_position():
    assert analysis.compare([MIDDLE]).edge_win[0] == analysis.explain(MIDDLE).advice.edge.win.mean


def test_a_sweeps_chart_is_cropped_to_the_turn():
    frame = Sweep(Question.of(MIDDLE, rollouts=8), highest=25).result().frame
    frame = frame.assign(best=["pass"] * 10 + ["take"] * 16, confidence="clear")
    assert list(break_even(frame, 8).data[0].x) == list(range(5, 13))


def test_one_effect_of_the_rules_is_worked_out_alone():
    study = RuleChanges(Question.of(MIDDLE, styles="threshold-12"), "players", "winning_score", alone=True)
    result = study.result()
    assert ("winning_score_low" in result.frame, "skill" in result.frame) == (True, False)
    assert export.read_export(export.write_json(study, result).encode()).study == study


def test_a_price_is_the_lap_on_which_the_exact_verdict_turns():
    rows = list(analysis.price_list(NEARLY_OVER, styles="expert").dropna(subset="price").itertuples())
    assert len({row.price for row in rows}) > 1
    for row in rows:
        position = Position.parse(row.position)
        laps = (row.price - position.pot) // position.players
        verdicts = [advise(after_laps(position, lap), styles="expert").best for lap in range(laps + 1)]
        assert verdicts == ["pass"] * laps + ["take"]


def test_a_card_is_said_to_decide_only_if_the_position_without_it_agrees():
    study = RemovedNine(Question.of("33:2/32:9/5-6,24/17,28"))
    for row in study.result().frame.query("role != 'none'").itertuples():
        without = "take" if row.removed_edge_win > 0 else "pass"
        assert row.role == "matters" or advise(study.known_removed(row.card).position).best == without
    assert RemovedNine(Question.of(f"{MIDDLE}/out=3-6,10-13,15")).known_removed(35) is None


def test_several_crossings_are_all_named():
    frame = pd.DataFrame(
        {
            "pot": range(8),
            "best": ["pass", "take", "take", "pass", "pass", "take", "take", "take"],
            "confidence": "clear",
            "decided_by": "win",
        }
    )
    frame.loc[4, "confidence"] = "close"
    expected = (
        "Holding 5 chips, take the 21 at 1–2 chips and 5 chips or more. Taking and passing are very close at 4 chips."
    )
    assert Sweep(Question.of(MIDDLE)).finding(frame) == expected
    frame.loc[1:2, "confidence"] = "close"
    assert Sweep(Question.of(MIDDLE)).finding(frame).startswith("Holding 5 chips, take the 21 at 5 chips or more.")


@pytest.mark.parametrize("position", [MIDDLE, ENDGAME])
def test_in_deck_and_removed_values_weigh_up_to_the_whole(position):
    options = {"rollouts": 3000, "styles": "expert"}
    frame, whole = analysis.removed_nine(position, **options), advise(position, **options).to_dict()
    assert list(frame.in_deck_share) == pytest.approx(list(frame.appears), abs=0.04)
    for action in ("take", "pass"):
        for measure in ("win", "score"):
            inside, outside = (frame[f"{side}_{action}_{measure}"] for side in ("in_deck", "removed"))
            weighed = frame.in_deck_share * inside + (1 - frame.in_deck_share) * outside
            assert list(weighed) == pytest.approx([whole[action][measure]] * len(frame))


def test_a_connector_stands_out_and_noise_does_not():
    gap = analysis.removed_nine("32:6/30:9/8:9/15:9").set_index("card")
    assert gap.role[31] != "none"
    assert (gap.in_deck_edge_win - gap.removed_edge_win).idxmax() == 31
    noisy = [
        analysis.removed_nine("4:1/-:11/-:11/-:10", styles="random", rollouts=400, seed=seed) for seed in range(20)
    ]
    assert sum((frame.role != "none").any() for frame in noisy) <= 1


def test_differences_are_named():
    other = Question.of("21:3/20:6/7-9,22,30:11/14:13/out=35", objective="score", styles="expert,hoarder,mixed")
    assert differences(Question.of(MIDDLE), other) == [
        "the 22 with Player 2",
        "the 35 known to be out",
        "you with 6 chips",
        "Player 2 with 11 chips",
        "Player 2 playing as a chip hoarder",
        "playing for the score",
    ]
    turned = Question.of("21:3/7-9,30:12/14:13/20,22:5")
    assert differences(Question.of(MIDDLE), turned, ("Ann", "Bob", "Cy"), (0, 1)) == ["Bob to move"]


def test_a_comparison_marks_a_forced_take():
    study = Comparison(Question.of("30:0/-:11/-:11/-:11"), (Question.of("30:0/-:0/-:11/-:22"),))
    assert study.result().finding == "Pass in A; a forced take in B."


QUESTION = Question.of(
    "21:3/20,22:5/7-9,30/14",
    styles=["expert", "hoarder", analysis.Reading().after(MIDDLE, "pass")],
    rollouts=64,
    seed=3,
)
STUDIES = [
    Sweep(QUESTION, Axis.CHIPS),
    PriceList(Question.of(NEARLY_OVER)),
    DecisionMap(replace(QUESTION, rollouts=None), Axis.RIVAL, Axis.CHIPS, 2, 2),
    BreakEven(QUESTION),
    PriceList(QUESTION, Axis.RIVAL, 2),
    RemovedNine(QUESTION),
    Comparison(QUESTION, (Question.of(ENDGAME, objective="score"),)),
]


@pytest.mark.parametrize("study", STUDIES, ids=lambda study: study.view)
def test_an_export_reproduces_from_the_command_line(study, nothanks, tmp_path):
    snapshot, path = study.result(), tmp_path / "export.json"
    path.write_text(export.write_json(study, snapshot), encoding="utf-16")
    clear_cache()
    status, printed, said = nothanks("reproduce", path, "--csv")
    assert (status, printed) == (0, export.write_csv(snapshot.frame))
    assert "Reproduced" in said
    assert {"position", "styles", "seed", "rollouts", "model"} <= set(pd.read_csv(io.StringIO(printed)))
    path.write_text(json.dumps(json.loads(export.write_json(study, snapshot)) | {"rows": [], "analysis": "older"}))
    status, _, said = nothanks("reproduce", path)
    assert (status, "older" in said) == (1, True)


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        (lambda rows: rows[1].update(rollouts="many"), 'row 2 has “"many"” for rollouts'),
        (lambda rows: rows[2].pop("best"), "row 3 of the file has other columns"),
        (lambda rows: rows.clear(), "the file has 0 rows"),
    ],
)
def test_an_edited_export_is_told_where_it_differs(edit, place, nothanks, tmp_path):
    document, path = json.loads(export.write_json(STUDIES[0], STUDIES[0].result())), tmp_path / "export.json"
    edit(document["rows"])
    path.write_text(json.dumps(document))
    status, _, said = nothanks("reproduce", path)
    assert status == 1
    assert place in said


@pytest.mark.parametrize(
    "text",
    [
        "30:2/-:0/5:15/9:16",
        "35:0/3-10:11/11-18:11/19-25:11",
        "27:2/3-5,8-10,24-25:6/12-17:14/21-22,28-31,35:11/out=6-7,11,18-20,23,32-33",
    ],
)
def test_every_view_has_a_finding_at_the_edges(text):
    question = Question.of(text, rollouts=40)
    for study in (
        Sweep(question),
        Sweep(question, Axis.CARD),
        PriceList(question),
        DecisionMap(question, size=3),
        BreakEven(question),
        PriceList(question, Axis.CHIPS),
        PriceList(question, Axis.RIVAL),
        RemovedNine(question),
    ):
        snapshot = study.result()
        assert snapshot.finding.endswith(".")
        assert json.loads(export.write_json(study, snapshot))["position"] == text


def test_a_miscount_and_the_names_go_into_every_export():
    study = Sweep(Question.of("21:3/20,22:6/7-9,30:12/14:13", rollouts=4), highest=3)
    result, names = study.result(), ("Ann", "=Bo", "Cy")
    frame = pd.read_csv(io.StringIO(export.write_csv(result.frame, names)))
    assert (frame.warnings.str.contains("add up to 34").all(), set(frame.names)) == (True, {"Ann,=Bo,Cy"})
    assert export.read_export(export.write_json(study, result, names).encode()).names == names


def test_a_scenario_that_the_score_decides_has_an_axis_of_its_own():
    frame = analysis.compare([MIDDLE, {"position": MIDDLE, "objective": "score"}], rollouts=8)
    figure = side_by_side(frame)
    assert {x: trace.yaxis for trace in figure.data for x in trace.x} == {"A": "y", "B": "y2"}
    assert ("wins" in figure.layout.yaxis.title.text, "points" in figure.layout.yaxis2.title.text) == (True, True)


def test_too_large_a_request_is_refused():
    with pytest.raises(InputError, match="20"):
        analysis.decision_map(MIDDLE, size=21)
    with pytest.raises(InputError, match="limit is 4"):
        analysis.compare([MIDDLE] * 5)


@pytest.mark.parametrize("retyped", [float, str])
def test_an_export_opens_after_a_tool_has_retyped_its_numbers(retyped):
    study = DecisionMap(Question.of(MIDDLE, rollouts=16, seed=3), seat=2, size=2)
    document = json.loads(export.write_json(study, study.result()))
    document |= {name: retyped(value) for name, value in document.items() if isinstance(value, int)}
    assert export.read_export(json.dumps(document).encode()).study == study


@pytest.mark.parametrize("field", ["seed", "size", "seat", "x", "objective", "method"])
def test_an_export_with_an_emptied_setting_is_refused_and_not_run_with_the_default(field):
    study = DecisionMap(Question.of(MIDDLE, rollouts=16), size=2)
    document = json.loads(export.write_json(study, study.result())) | {field: None}
    with pytest.raises(InputError):
        export.read_export(json.dumps(document).encode())
