"""What the active player is asked, and the buttons that they get."""

from collections.abc import Iterator

from game.engine.orders import Action, OnRoute, OnTarget, Order, Snap
from game.engine.sides import SEATS, SIDE_NAMES
from game.engine.text import bold
from game.rules.trench.allowed import BLESS_REACH, targets, why_not_action
from game.rules.trench.armoury import WEAPONS
from game.rules.trench.battle import ENGAGED, Battle
from game.rules.trench.charge import CHARGE_RANGE, charge_dice, charge_route
from game.rules.trench.field import FALL
from game.rules.trench.movement import BOLD, CAREFUL, CLIMBING, movement, mover
from game.rules.trench.state import (
    BLESS,
    CHARGE,
    DASH,
    END,
    FIGHT,
    FIRST,
    MOVE,
    RETREAT,
    SHOOT,
    STAY,
    Soldier,
)
from game.table.lengths import within
from game.table.terrain import LOW, Kind, Piece


def ask(battle: Battle) -> str:
    activation = battle.state.activation
    if activation is None:
        return bold("Choose a model") + " to activate."
    who = battle.name(battle[activation.model])
    match activation.under_way:
        case "dash":
            return bold(f"Choose where {who} dashes") + "."
        case "retreat":
            return bold(f"Choose where {who} retreats") + f': more than {ENGAGED:g}" from every enemy.'
        case "shoot":
            shot = f"{len(activation.targets) + 1} of {WEAPONS[activation.gun].automatic}"
            return bold(f"Choose the target of {who}'s next shot") + f" ({shot})."
        case "fight":
            return bold(f"Choose whom {who} strikes off-hand") + "."
    return bold(f"Choose what {who} does next") + ", or end."


def who_starts(battle: Battle) -> list[Action]:
    holder = battle.state.initiative
    return [
        Action(
            Order(FIRST, option=SIDE_NAMES[side]),
            f"{SIDE_NAMES[side]} first",
            "You strike first" if side == holder else "You see their move, and answer it",
            "first",
        )
        for side in SEATS
    ]


def actions(battle: Battle, soldier: Soldier, snaps: tuple[Snap, ...]) -> list[Action]:
    """`snaps` are the scenario's."""
    under_way = battle.activation_of(soldier).under_way
    moves = list(_moves(battle, soldier, snaps))
    if under_way in (DASH, RETREAT):
        return [*moves, _plain(battle, soldier, STAY, "Stay here", "Gives up this move", "end", "space")]
    engaged = bool(battle.engaged_with(soldier))
    retreat = _plain(
        battle, soldier, RETREAT, "Retreat", "Each engaged enemy may strike first", "retreat", "x"
    )
    idle = "Stands up, and no more" if soldier.down else "Skips whatever is unused"
    return [
        *moves,
        *(_fights(battle, soldier) if engaged else ()),
        *_shots(battle, soldier),
        *([retreat] if engaged else _charges(battle, soldier)),
        _plain(battle, soldier, DASH, "Dash", "A Risky roll, then a second move", "run", "d"),
        *([_bless(battle, soldier)] if battle.kit(soldier).has("Bless") else ()),
        _plain(battle, soldier, END, "End activation", idle, "end", "space"),
    ]


def _plain(battle: Battle, soldier: Soldier, verb: str, label: str, hint: str, icon: str, key: str) -> Action:
    return Action(
        Order(verb, soldier.id), label, hint, icon, key, None, why_not_action(battle, soldier, verb)
    )


def _moves(battle: Battle, soldier: Soldier, snaps: tuple[Snap, ...]) -> Iterator[Action]:
    activation, field = battle.activation_of(soldier), battle.field
    most = movement(battle, soldier, activation)
    around = field.board.pieces_near(soldier.base, most)
    label = activation.under_way.title() if activation.under_way in (DASH, RETREAT) else "Move"
    styles = [(CAREFUL, label, f'Up to {most:g}", with no roll', "move", "m")]
    if any(map(_takes_a_roll, around)):
        styles.append((BOLD, f"{label} boldly", "Over wire, walls, gaps and ledges", "jump", "j"))
    if within(FALL, soldier.base.z - field.board.levels()[-1][0]):
        styles.append((CLIMBING, "Climb down", "A Risky roll instead of a fall", "climb", "n"))
    for style, *button in styles:
        aim = OnRoute(mover(battle, soldier, activation, style), (*snaps, *_trench_snaps(around)))
        label, hint, icon, key = button
        refusal = why_not_action(battle, soldier, MOVE, style)
        yield Action(Order(MOVE, soldier.id, option=style), label, hint, icon, key, aim, refusal)


def _takes_a_roll(piece: Piece) -> bool:
    if piece.kind is Kind.TRENCH:
        return within(FALL, piece.height)
    tall = piece.kind in (Kind.WALL, Kind.COVER, Kind.PLATFORM) and not within(piece.height, LOW)
    return tall or piece.kind is Kind.DANGEROUS


def _trench_snaps(around: tuple[Piece, ...]) -> Iterator[Snap]:
    return (Snap(piece, label=f"in the {piece.label}") for piece in around if piece.kind is Kind.TRENCH)


def _aimed(
    battle: Battle, order: Order, label: str, hint: str, icon: str, key: str, none: str, ground: bool = False
) -> Action:
    """`none` is the refusal when only a target is lacking."""
    soldier = battle[order.model]
    legal = tuple(targets(battle, soldier, order.verb, order.option))
    refusal = why_not_action(battle, soldier, order.verb, order.option) or (None if legal or ground else none)
    return Action(order, label, hint, icon, key, OnTarget(legal, ground), refusal)


def _shots(battle: Battle, soldier: Soldier) -> Iterator[Action]:
    for index, gun in enumerate(battle.kit(soldier).guns):
        order, key = (
            Order(SHOOT, soldier.id, option=gun.name),
            "g" if gun.is_grenade else "" if index else "s",
        )
        none = f'No enemy in sight within {gun.range:g}".'
        yield _aimed(battle, order, gun.title, f"Shoot: {gun.summary}", "shoot", key, none, gun.blast > 0)


def _fights(battle: Battle, soldier: Soldier) -> Iterator[Action]:
    for index, blade in enumerate(dict.fromkeys(battle.kit(soldier).blades)):
        order, none = Order(FIGHT, soldier.id, option=blade.name), f'No enemy in sight within {ENGAGED:g}".'
        yield _aimed(
            battle, order, f"Fight: {blade.name}", blade.summary, "strike", "" if index else "f", none
        )


def _charges(battle: Battle, soldier: Soldier) -> Iterator[Action]:
    """The bold one is only offered where it would go another way."""
    most = movement(battle, soldier, battle.activation_of(soldier))
    hint = f'{most:g}"' + (" and a die" if charge_dice(battle.kit(soldier)) else ", no die: Heavy")
    none = f'No clear way to a foe in sight within {CHARGE_RANGE:g}".'
    yield _aimed(battle, Order(CHARGE, soldier.id), "Charge", hint, "charge", "x", none)

    def shorter(id: str) -> bool:
        (bold_way, _), (careful, screen) = (
            charge_route(battle, soldier, battle[id], s) for s in (BOLD, CAREFUL)
        )
        return not (bold_way and careful and screen is None and within(careful.cost, bold_way.cost + 0.05))

    if any(map(shorter, targets(battle, soldier, CHARGE, BOLD))):
        hint = "The shortest way, with its climbs, jumps and wire"
        yield _aimed(
            battle, Order(CHARGE, soldier.id, option=BOLD), "Charge boldly", hint, "charge", "", none
        )


def _bless(battle: Battle, soldier: Soldier) -> Action:
    hint = f'A Risky roll: a Blessing for itself or a friend within {BLESS_REACH:g}"'
    return _aimed(battle, Order(BLESS, soldier.id), "Bless", hint, "cast", "b", "Nobody to Bless.")
