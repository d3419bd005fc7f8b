"""The screen between rounds: the stored result, and what has changed at the table since."""

from itertools import pairwise

from uno.bots.policy import Level
from uno.engine.history import Kind
from uno.engine.position import Standing
from uno.engine.teams import PARTNER_SEATS
from uno.engine.view import View
from uno.lessons.topics import SYLLABUS, LessonTopic
from uno.table.model import Highlight, Placing, Ranking, Result
from uno.table.powers import Power
from uno.table.view import Profile, TableView
from uno.tournaments.points import points_for
from uno.web.render import regions as r
from uno.web.render.regions import Regions
from uno.web.render.telling import reaction_of, story


def regions(view: TableView, state: View, result: Result) -> Regions:
    winners = [result.placings[seat] for seat in result.winners]
    outlasted = bool(state.seats[result.winners[0]].cards) and not result.out_of_time
    me = view.returned.get(view.me.id, view.me.id)
    rows = [
        r.ScoreRow(
            _as_they_were(it),
            it.standing,
            seat.shown,
            it.in_hand,
            it.score,
            it.place,
            it.member == me,
            reaction_of(view, it.member),
            outlasted and it in winners and it.standing is Standing.PLAYING,
        )
        for it, seat in zip(result.placings, state.seats, strict=True)
    ]
    my_team = next((row.who.team for row in rows if row.mine), None)

    def first_the_winners_then_mine(row: r.ScoreRow) -> tuple[int, ...]:
        ours = row.mine or (my_team is not None and row.who.team == my_team)
        return not row.won, not ours, row.place, row.who.team or 0

    rows.sort(key=first_the_winners_then_mine)
    if result.target_score:
        rows.sort(key=lambda row: -row.score)
    elif view.setup.play_now or view.setup.scheduled:
        # Places decide ratings and a tournament's points, so they are shown as they fell.
        rows.sort(key=lambda row: row.place)
    winner = winners[0]
    topic, total = ("won_match", winner.score) if result.won_match else ("won", result.points)
    # The reader is named first, as "you".
    first, *partner = sorted(winners, key=lambda it: it.member != me)
    status = r.StatusLine(view.status, topic, first.member == me, first.name, total=total)
    drawn: Regions = {
        "discard": r.DiscardPile(state.top, state.color),
        "status": status._replace(partner=partner[0].name) if partner else status,
        "winner": r.Winner(tuple(it.avatar for it in winners)),
        "story": _last_moves(view, state, result),
        "scores": r.Scores(
            rows=tuple(rows),
            target=result.target_score,
            points=result.points,
            highlights=tuple(_told(it, result) for it in result.highlights),
            rounds_won=result.rounds_won,
            final=result.won_match,
        ),
        "since": _since(view, result),
        "next": next_round(view),
    }
    if view.dealing_in is not None and view.replay:
        drawn["next"] = r.NextDeal(view.setup.code, view.dealing_in, view.idle, view.replay)
        del drawn["since"]
        if any(row.mine for row in rows):
            drawn["rating-change"] = r.RatingChange(view.replay, view.me.account, view.setup.code)
    if view.setup.solo:
        del drawn["since"]
        return drawn | {"next": _after_playing_alone(view)}
    return _in_a_tournament(drawn, view, result, view.time_left.final) if view.time_left else drawn


def way_back(view: TableView) -> str:
    """From a tournament's table to its page. A shared screen goes to the projector's."""
    return view.setup.parent + ("?screen=1" if view.is_screen else "")


def _in_a_tournament(drawn: Regions, view: TableView, result: Result, final: bool) -> Regions:
    """Places count here, and not the cards' points. There is no next round to get ready for."""
    scores, status = drawn["scores"], drawn["status"]
    assert isinstance(scores, r.Scores)
    assert isinstance(status, r.StatusLine)
    places = [it.place for it in scores.rows]
    earned = zip(scores.rows, places if final else points_for(places), strict=True)
    rows = tuple(row._replace(score=it) for row, it in earned)
    del drawn["since"]
    return drawn | {
        "status": status._replace(topic="champion" if final else "won", total=rows[0].score),
        "scores": scores._replace(rows=rows, by_place=True, decider=final),
        "next": r.NextHeat(way_back(view), final, result.out_of_time),
    }


def _after_playing_alone(view: TableView) -> r.AfterLesson | r.AfterDaily:
    if view.lesson is None:
        return r.AfterDaily(view.setup.parent, view.setup.late)
    mode = view.setup.mode
    assert view.result is not None
    met = set(view.lesson.learnt)
    if any(it.standing is Standing.KNOCKED_OUT for it in view.result.placings):
        met.add(LessonTopic.KNOCKOUT)
    missed = tuple(it for it in SYLLABUS[mode] if it not in met)
    return r.AfterLesson(mode, missed, dict(pairwise(SYLLABUS)).get(mode))


def next_round(view: TableView) -> r.NextRound:
    result, seated = view.result, sum(member.seated for member in view.members)
    bots = [it for it in view.members if it.level]  # The one added last has the highest id.
    # After a round, the next one's ranking is worth a line only if it will be another.
    is_news = result is None or (view.ranking is not result.ranking and seated > 1)
    return r.NextRound(
        code=view.setup.code,
        rematch=result is not None,
        may_start=Power.START in view.powers,
        may_arrange=Power.ARRANGE in view.powers,
        seated=seated,
        # "Not ranked" would read as if a club's round did not count in its standings.
        ranking=view.ranking if is_news and not view.setup.parent else None,
        counted=_counted(result, view.me.id) if result and not view.setup.parent else None,
        guest=not view.me.account,
        match="won" if view.new_match else "on" if view.setup.target_score else None,
        replay=view.replay,
        ready=view.me.ready,
        sitting_out=view.me.sitting_out,
        seats_short=view.seats_short,
        spare_bot=max(bots, default=None)
        if view.seats_short and seated > PARTNER_SEATS[0]
        else None,
        club=view.setup.parent,
    )


def _last_moves(view: TableView, state: View, result: Result) -> r.Story:
    """Under the names that they were made by, and without the win, which is the headline."""
    lineup = tuple(map(_as_they_were, result.placings))
    moves = tuple(line for line in view.story if line[0].kind is not Kind.WON)
    return story(view._replace(lineup=lineup, story=moves), state)


def _as_they_were(it: Placing) -> Profile:
    level = Level.NORMAL if it.bot else None
    return Profile(
        it.member,
        it.name,
        level,
        account=it.account,
        avatar=it.avatar,
        helped=it.helped,
        team=it.team,
    )


def _told(it: Highlight, result: Result) -> tuple[Highlight, Profile, str]:
    assert it.seat is not None
    target = "" if it.target is None else result.placings[it.target].name
    return it, _as_they_were(result.placings[it.seat]), target


def _counted(result: Result, me: int) -> str:
    """Whether the round went on the leaderboard for this reader, or why not."""
    mine = next((it for it in result.placings if it.member == me), None)
    if result.ranking is not Ranking.RANKED or mine is None or mine.ranked:
        return result.ranking.value
    return "unearned" if mine.account else "as_a_guest"


def _since(view: TableView, result: Result) -> r.Since:
    played = {it.member: it for it in result.placings}
    played |= {now: played.pop(then) for now, then in view.returned.items()}
    here = {view.returned.get(it.id, it.id) for it in view.members}
    others = [it for it in view.members if it.id != view.me.id]
    were_helped = {member for member, it in played.items() if it.helped}
    setup, order = view.setup, _new_order(view, result)
    terms = ("mode", "house_rules", "turn_seconds", "target_score")
    return r.Since(
        joined=tuple(
            it.name for it in others if it.id not in played and not (it.sitting_out or it in order)
        ),
        renamed=tuple(
            (played[it.id].name, it.name)
            for it in view.members
            if it.id in played and played[it.id].name != it.name
        ),
        away=tuple(it.name for it in others if it.away and it.seated),
        left=tuple(
            it.name
            for it in result.placings
            if it.member not in here and it.standing is not Standing.LEFT
        ),
        ready=tuple(it.name for it in others if it.ready),
        terms=setup if any(getattr(setup, it) != getattr(result, it) for it in terms) else None,
        sitting_out=tuple(it.name for it in view.members if it.sitting_out),
        helped=tuple(it.name for it in view.members if it.helped and it.id not in were_helped),
        order=order,
        new_teams=view.new_teams,
        uneven=view.seats_short > 0,
    )


def _new_order(view: TableView, result: Result) -> tuple[Profile, ...]:
    seated = tuple(it for it in view.members if it.seated)
    then, now = [it.member for it in result.placings], [it.id for it in seated]
    # Unless someone is moved, newcomers sit after those who played, in the order that they came.
    moved = now != [it for it in then if it in now] + sorted(set(now) - set(then))
    teams_then = {it.member: it.team for it in result.placings}
    new_partners = any(it.team is not None and it.team != teams_then.get(it.id) for it in seated)
    return seated if moved or new_partners else ()
