"""What is a model? A line through the bounces of a ball, drawn by you and then by the machine."""

import streamlit as st

from mlcore import InputError
from mlcore.words import fixed
from plainfit.kit import drag_line, text, vega
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, Reading
from plainfit.kit.text import Figure
from plainfit.lessons.ball import LESSON, board, charts, results, sentences
from plainfit.lessons.ball.controls import AIR, BALL, BATCH, DROPPED, ERROR, OWN, OWN_NEW, START, STRIDE, TOWER
from plainfit.lessons.ball.results import length, metres, rule, total

page = Page(LESSON)

if page.part == "drop":
    trial = board.choose_drops(page)
    player = Player(charts.drop_names(trial), start=-1, seconds=10)
    left, right = st.columns([2, 1])
    with left:
        player.show(charts.dropping(trial))
        player.controls()
    with right:
        text.say("**How high does a ball bounce?** Press Replay to watch each drop leave its dot.")
        page.ask(OWN)
        if trial.problem:
            text.notice("bad", trial.problem, "Made-up drops are shown instead.")
        elif not trial.own:
            page.try_this({"Measure perfectly": {ERROR: 0}, "Measure sloppily": {ERROR: ERROR.high}})
    text.takeaway(*sentences.collected(trial))
    prose = [
        "Each dot is one example: a fact you know beforehand, the height of the drop, and the thing you want to know, "
        "the bounce. Together they are your [[data]].",
        "Nobody reads a tape measure perfectly while a ball is moving, so the dots wobble. That wobble is [[noise]].",
    ]

elif page.part == "line":
    trial = board.choose_drops(page)
    left, right = st.columns([2, 1])
    with left:
        board.drag(page, trial, height=385)
    with right:
        text.say("**Drag the round handle** until the red squares are as small as you can make them.")
        text.figures(
            Figure("Your rule for the bounce", rule(trial.yours), term="model"),
            Figure("Typical miss", length(trial.drops.typical_miss([trial.yours])), "on these drops"),
        )
    text.takeaway(*sentences.drawn(trial))
    prose = [
        "A ball dropped from no height does not bounce, so the line is pinned at zero. That leaves one number to "
        "choose: how steep it is, its [[slope]]. By keyboard, tab to the handle and use the arrow keys.",
        "Each red stroke is a [[miss|residual]], and each square has that miss as its side. Twice the miss makes four "
        "times the square, so one big miss counts for more than several small ones.",
    ]

elif page.part == "valley":
    trial = board.choose_drops(page)
    left, right = st.columns([3, 2])
    with left:
        board.drag(page, trial, height=385)
    with right:
        drag_line.show_with_marker(charts.valley(trial), charts.your_place(trial))
    text.takeaway(*sentences.placed(trial))
    prose = [
        "Drag your line, and watch your spot slide along the curve. Its height is the area of all the red squares: "
        "one number for how wrong the line is, called its [[cost]].",
        "The vague job of fitting a line has become an exact one: find the lowest point. A machine can do that.",
    ]

elif page.part == "learn":
    page.choose(STRIDE)
    page.choose(START)
    trial = board.choose_drops(page)
    walk = results.walk(trial, page.settings)
    player = Player([f"Step {step} of {walk.steps}" for step in range(walk.steps + 1)], seconds=10, replay=True)
    left, middle, right = st.columns([5, 5, 3])
    with left:
        player.show(charts.turning(trial, walk))
    with middle:
        player.show(charts.walking_down(trial, walk))
    with right:
        player.figures(
            Reading("Slope", [fixed(slope) for (slope,) in walk.parameters], f"yours: {fixed(trial.yours)}", True),
            Reading("Squared misses", list(map(total, walk.costs)), f"yours: {total(trial.total(trial.yours))}"),
        )
        page.try_this({"Tiptoe": {STRIDE: "small"}, "Leap": {STRIDE: "large"}})
    player.controls()
    text.takeaway(*sentences.walked(trial, walk))
    prose = [
        "Press Play. The machine cannot see the curve. It can only feel which way is downhill where it stands, take a "
        "step, and feel again. This is [[gradient descent]], and the largest models learn in the same way.",
        "The slope it learns is a [[parameter]]. The size of its steps, which you chose, is a [[hyperparameter]].",
    ]

elif page.part == "test":
    if not results.experiment(page.settings).own:
        page.choose(BATCH)
    trial = board.choose_drops(page)
    left, right = st.columns([2, 1])
    with right:
        typed = page.ask(OWN_NEW) if trial.own else ""
        contest = None
        try:
            contest = results.contest(trial, page.settings)
        except InputError as refusal:
            text.notice("bad" if typed.strip() else "info", str(refusal))
        else:
            text.figures(
                Figure("Your typical miss", length(contest.yours), rule(trial.yours)),
                Figure("The machine's typical miss", length(contest.machine), rule(trial.best)),
            )
        if not trial.own:
            page.try_this({"Drop some more": {BATCH: results.next_batch(page.settings)}})
    with left:
        vega.show(charts.testing(trial, contest))
    if contest:
        text.takeaway(*sentences.tested(contest))
    prose = [
        "The machine's line here is the one at the very bottom of the valley. Both lines were drawn before these drops "
        "were made, so this is a fair exam: a [[test set]].",
        "If you go back and tune your line to suit the new drops, they are no longer new, and no longer a fair exam.",
    ]

else:
    page.choose(TOWER)
    page.choose(AIR)
    page.choose(BALL)
    tower, dropped = results.tower(page.settings), page.settings[DROPPED]
    left, right = st.columns([2, 1])
    with left:
        vega.show(charts.from_the_tower(tower, dropped=dropped))
    with right:
        text.figures(
            Figure(f"From {metres(tower.height)}, the model says", metres(tower.predicted), rule(tower.slope)),
            Figure("The ball bounces", metres(tower.actual) if dropped else "?", "" if dropped else "guess first"),
        )
        page.ask(DROPPED)
        page.try_this({"Take away the air" if tower.air else "Let the air in": {AIR: not tower.air, DROPPED: True}})
        if page.settings[OWN].strip():
            text.small("This part uses made-up drops, because nobody has dropped your ball from a tower.")
    text.takeaway(*sentences.from_the_tower(tower, dropped=dropped))
    prose = [
        "The longer the drop, the more air resistance matters. In the end the ball reaches a top speed, and a higher "
        "tower adds almost nothing. The line knows none of this, and keeps going up.",
        "Asking about a case unlike any in the data is [[extrapolation]]. The test on new drops could not warn you, "
        "because those drops were low too.",
    ]

with page.detail():
    text.say(*prose)
    text.small("Made-up drops come from a simulation with gravity, air resistance and random measuring error.")
page.end(
    limits="This model has one input and one learned number. It knows nothing of gravity, air, or any other ball or "
    "floor. It sums up the drops it was shown, and that is all.",
    ask="What range of cases did it learn from, and is mine inside it?",
)
