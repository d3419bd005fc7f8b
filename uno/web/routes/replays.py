"""Step through a finished round with every hand face up, and check its shuffle."""

from quart import Blueprint, Response, request

from uno.bots.policy import Level
from uno.engine.cards import in_order
from uno.engine.events import Won
from uno.engine.history import Note
from uno.engine.position import Position, Standing
from uno.engine.refusal import N_, InvalidError
from uno.engine.rules import Mode, rules_for
from uno.engine.shuffling import seal_of
from uno.engine.teams import partner_of, team_of
from uno.engine.view import SeatView
from uno.table import avatars
from uno.table.results import RoundSummary
from uno.table.view import Profile
from uno.web import context
from uno.web.http.forms import Form
from uno.web.http.responses import compressed, page
from uno.web.http.round_lookup import find_round
from uno.web.pages.finished_round import way_back_from
from uno.web.pages.meanwhile import step_aside_from
from uno.web.render import qr
from uno.web.render import regions as r
from uno.web.render.jinja import renderer
from uno.web.security import costs
from uno.web.security.identity import current_player

blueprint = Blueprint("replays", __name__)

_BYTES_PACKED_IN_A_MILLISECOND = 20_000


@blueprint.get("/r/<round_id>")
async def replay(round_id: str) -> Response:
    ended = await find_round(round_id)
    moments = await context.service().replays.moments(ended.table_id, ended.number)
    problem = N_("That is not a move of this round.")
    step = Form(request.args).number("step", problem) or 0
    if step >= len(moments):
        raise InvalidError(problem)
    here = f"{context.root()}/r/{ended.id}"
    back, meanwhile = await way_back_from(ended)
    if Form(request.args).switch("share"):
        costs.charge(costs.QR_CODE)
        link = f"{context.origin()}/r/{ended.id}"
        picture = qr.as_data_url(link)
        return page(
            "rounds/share_replay", here=here, step=step, link=link, qr=picture, meanwhile=meanwhile
        )
    at, notes, won = moments[step]
    # The seat that has just moved is lit, since the story beside the piles is about it.
    lit = won.seat if won else next((it.seat for it in notes if it.seat is not None), None)
    region, harsh = renderer().region, ended.summary.mode is Mode.NO_MERCY
    return page(
        "rounds/replay",
        here=here,
        summary=ended.summary,
        step=step,
        playing=Form(request.args).switch("play") and step < len(moments) - 1,
        back=back,
        meanwhile=meanwhile,
        last=len(moments) - 1,
        seal=ended.summary.seed and seal_of(ended.summary.seed),
        checks_out=await context.service().replays.checks_out(ended),
        won=won,
        winners=_winners(won, at, ended.summary) if won else [],
        felt=region(r.Felt(at.color, lit, at.direction < 0, at.dark, harsh=harsh)),
        deck=region(r.DrawPile(len(at.draw_pile), at.draw_pile[-1].back if at.draw_pile else None)),
        discard=region(r.DiscardPile(at.top, at.color)),
        lines=[region(_line(slot, note, ended.summary)) for slot, note in enumerate(notes)],
        seats=[region(_seat(seat, at, ended.summary)) for seat in range(len(at.hands))],
    )


@blueprint.get("/r/<round_id>/record.json")
async def record(round_id: str) -> Response:
    ended = await find_round(round_id)
    text = await context.service().replays.record_json(ended)
    costs.charge(1 + len(text) // _BYTES_PACKED_IN_A_MILLISECOND)
    response = compressed(text, "application/json")
    response.headers.set("Content-Disposition", "attachment", filename=f"uno-{ended.id}.json")
    return response


@blueprint.get("/shuffle")
async def shuffle() -> Response:
    back = Form(request.args).local_path("next")
    meanwhile = await step_aside_from(back)
    return page("rounds/shuffle", player=await current_player(), back=back, meanwhile=meanwhile)


def _winners(won: Won, at: Position, summary: RoundSummary) -> list[str]:
    partner = partner_of(rules_for(summary.mode, summary.house_rules), len(at.hands), won.seat)
    stayed = partner is not None and at.standings[partner] is not Standing.LEFT
    return [summary.names[it] for it in (won.seat, partner if stayed else None) if it is not None]


def _line(slot: int, note: Note, summary: RoundSummary) -> r.LogLine:
    name, target = ("" if it is None else summary.names[it] for it in (note.seat, note.target))
    return r.LogLine(slot, note, name, target)


def _seat(seat: int, at: Position, summary: RoundSummary) -> r.Seat:
    name, level = summary.names[seat], Level.NORMAL if seat in summary.bots else None
    avatar = summary.avatars[seat] if summary.avatars else avatars.unchosen(name)
    rules = rules_for(summary.mode, summary.house_rules)
    team = team_of(rules, len(at.hands), seat) if rules.partners else None
    who = Profile(seat, name, level, avatar=avatar, team=team)
    faces = in_order([card.face for card in at.hands[seat]])
    hand = SeatView(len(faces), at.standings[seat], called=False, backs=(), shown=faces)
    return r.Seat(seat, who, hand)
