"""One shot on one screen."""

from itertools import zip_longest
from textwrap import wrap

import click

from boresight.charts.terms import AMMO_NAMES
from boresight.cli.asking import Answer, echo_notes, echo_wrapped
from boresight.cli.output import percent, printable, spoken, styled

_LEFT = 52
_LETTERS = {
    "C": ("critical", "red"),
    "c": ("critical on a dr", "magenta"),
    "?": ("hits on a dr", "yellow"),
    "H": ("hit", "green"),
    "T": ("turret hit", "cyan"),
    "-": ("no such ammunition", None),
    ".": ("miss", None),
}
_RESULTS = {"critical": "Critical Hit", "normal": "Hit", "miss": "Miss", "no_shot": "No shot"}
_FLAGS = {"to_hit": "--roll", "subsequent": "--dr", "effect": "--effect"}


def listed(odds: dict[str, str], *, exact: bool = False) -> str:
    return ", ".join(
        f"{spoken(name)} {percent(chance)}" + (f" ({chance})" if exact else "")
        for name, chance in odds.items()
        if chance != "0"
    )


def steps(modifiers: list[Answer]) -> str:
    return ", ".join(f"{each['value']:+} {each['reason']} ({each['rule']})" for each in modifiers)


def show_shot(result: Answer, made: list[str]) -> None:
    to_hit = result.get("to_hit")
    how = f", {to_hit['target_type'].title()} Target Type" if to_hit else ", no To Hit DR (C.2)"
    ammo = AMMO_NAMES[result["ammo"]]
    title = f"{result['firer']} fires {ammo} at {result['target']}, range {result['range']}{how}"
    click.echo(styled(printable(title), bold=True))
    if check := result.get("pf_check"):
        echo_wrapped(f"PF Check (C13.31), drm {check['drm']:+}: {listed(check['odds'])}")
    if to_hit:
        _show_to_hit(to_hit)
    _show_weapon(result["weapon"])
    show_effects(result, made)


def show_effects(result: Answer, made: list[str]) -> None:
    if result["effect"]:
        _show_effect(result["effect"])
    for index, other in enumerate(result.get("others", ())):
        _show_other(other.get("label") or f"others.{index}", other)
    if made:
        echo_wrapped(f"Rolled: {'; '.join(made)}")
    if roll := result.get("roll"):
        _show_roll(roll, result["effect"])
    echo_notes(result)


def _show_to_hit(to_hit: Answer) -> None:
    color = f", {to_hit['color']}" if "color" in to_hit else ""
    left = [
        f"Basic TH# {to_hit['basic_th']}{color}",
        *_modifier_lines(to_hit["modifications"]),
        f"Modified TH# {to_hit['modified_th']}",
        f"DRM {to_hit['drm']:+}",
        *_modifier_lines(to_hit["modifiers"]),
        *[line for note in to_hit["waived"] for line in _wrapped(f"     {note['reason']} ({note['rule']})")],
    ]
    right = ["colored\\white 1 2 3 4 5 6"]
    for die, row in enumerate(to_hit["grid"], 1):
        right.append(f"{die:>12}  " + " ".join(styled(letter, fg=_LETTERS[letter][1]) for letter in row))
    for text, grid in zip_longest(left, right, fillvalue=""):
        click.echo(f"{text:<{_LEFT}}  {grid}".rstrip())
    used = "".join(to_hit["grid"])
    click.echo(
        "   ".join(
            f"{letter} {meaning}" for letter, (meaning, _) in _LETTERS.items() if letter in used
        ).rjust(79)
    )
    hits, *rest = to_hit["needs"]
    click.echo(styled("\n".join(wrap(f"It {hits}.", 80)), bold=True))
    for need in rest:
        echo_wrapped(f"{need[0].upper()}{need[1:]}.")
    echo_wrapped(f"To Hit: {listed(to_hit['odds'], exact=True)}")


def _wrapped(text: str) -> list[str]:
    return wrap(printable(text), _LEFT, subsequent_indent="     ")


def _modifier_lines(modifiers: list[Answer]) -> list[str]:
    return [
        line
        for each in modifiers
        for line in _wrapped(f"{each['value']:+4} {each['reason']} ({each['rule']})")
    ]


def _show_weapon(weapon: Answer) -> None:
    changes = weapon["rof_modifiers"] + weapon["breakdown_modifiers"]
    if not (
        changes
        or weapon["rof"]
        or weapon["malfunction"] not in (12, None)
        or {"low_ammo", "disabled"} & weapon.keys()
    ):
        return
    numbers = (("Low Ammo", "low_ammo"), ("B#", "malfunction"), ("X#", "disabled"))
    facts = [f"ROF {weapon['rof']}", *(f"{name} {weapon[key]}" for name, key in numbers if weapon.get(key))]
    echo_wrapped(f"Weapon: {', '.join(facts)}" + (f"; {steps(changes)}" if changes else ""))


def _attack(line: Answer) -> str:
    vehicle = f", Kill Number {line['kill_number']}" if "kill_number" in line else ""
    return f"{line['column']} FP, {line['drm']:+}{vehicle}"


def _show_effect(effect: Answer) -> None:
    critical = effect.get("critical")
    if effect["table"] == "to_kill":
        for index, aspects in enumerate(effect["steps"]):
            for aspect, each in aspects.items():
                doubled = f"; Critical Hit {critical['steps'][index][aspect]['final_tk']}" if critical else ""
                if each["final_tk"] is not None:
                    echo_wrapped(f"To Kill, {aspect} {each['facing']}: {_penetration(each)}{doubled}")
    elif effect["table"] == "ift":
        for name, line in (("IFT", effect), ("IFT, Critical Hit", critical)):
            if line:
                cuts = [f"{step['reason']} ({step['rule']})" for step in line["firepower"][1:]]
                reasons = ", ".join(filter(None, [*cuts, steps(line["modifiers"])]))
                echo_wrapped(f"{name}: {_attack(line)}" + (f": {reasons}" if reasons else ""))
    if effect.get("gunshield"):
        echo_wrapped(f"A Near Miss adds {effect['gunshield']:+} for the gunshield (C11.5).")
    for note in effect.get("notes", ()):
        echo_wrapped(f"Note: {note['reason']} ({note['rule']})")
    _show_chances(effect)


def _penetration(each: Answer) -> str:
    if each["armor"] is None:
        return f"unarmored, Final TK# {each['final_tk']}"
    changes = (
        f", {steps(each['modifications'])}, Modified {each['modified_tk']}" if each["modifications"] else ""
    )
    return f"Basic TK# {each['basic_tk']}{changes}, AF {each['armor']}, Final TK# {each['final_tk']}"


def _show_chances(effect: Answer) -> None:
    leads = (
        ("kill_with_fallback", "counting the ordinary shot if this ammunition is not there"),
        ("kill_with_check", "counting the PF Check"),
    )
    for name, meaning in leads:
        if name in effect:
            click.echo(styled(f"Kill {percent(effect[name])}, {meaning}.", bold=True))
    if "kill" in effect and not any(name in effect for name, _ in leads):
        click.echo(styled(f"Kill {percent(effect['kill'])} ({effect['kill']})", bold=True))
    echo_wrapped(f"Result: {listed(effect['odds'])}")
    for name, title in (("outcome", "It ends"), ("gun", "The Gun")):
        if name in effect:
            echo_wrapped(f"{title}: {listed(effect[name])}")
    if crew := effect.get("collateral"):
        echo_wrapped(f"Exposed crew, {_attack(crew)} (D.8): {listed(crew.get('outcome') or crew['odds'])}")
    later = (
        ("shock_to_wreck", "a Shock ends as a wreck {} (C7.42)"),
        ("crew_survival", "a crew survives {} (D5.6)"),
    )
    if facts := [text.format(percent(effect[name])) for name, text in later if name in effect]:
        echo_wrapped(f"Afterwards: {'; '.join(facts)}")


def _show_other(name: str, other: Answer) -> None:
    to_hit, effect, roll = other["to_hit"], other["effect"], other.get("roll")
    facts = []
    if to_hit:
        immune = to_hit.get("immune")
        facts.append(
            f"{immune['reason']} ({immune['rule']})"
            if immune
            else f"DRM {to_hit['drm']:+}, {to_hit['needs'][0]}"
        )
    if effect:
        facts.append(listed(effect.get("outcome") or effect["odds"]))
    if roll and roll["result"]:
        facts.append(
            ", ".join(
                filter(
                    None, [_RESULTS[roll["result"]], spoken(roll.get("outcome") or roll.get("effect", ""))]
                )
            )
        )
    echo_wrapped(f"{name}: {'; '.join(facts) or 'not attacked'}")
    for each in roll["consequences"] if roll else ():
        echo_wrapped(f"  - {each['reason']} ({each['rule']})", "    ")


def _show_roll(roll: Answer, effect: Answer | None) -> None:
    if roll["original_dr"]:
        final = "" if roll["final_dr"] is None else f", Final DR {roll['final_dr']}"
        verdict = f": {_RESULTS[roll['result']]}" if roll["result"] else ""
        place = (
            f", {' '.join(filter(None, [roll['location'], roll.get('facing')]))}"
            if "location" in roll
            else ""
        )
        twice = ", twice (C3.8)" if roll.get("multiple_hits") else ""
        click.echo(styled(f"Original DR {roll['original_dr']}{final}{verdict}{place}{twice}", bold=True))
    if why := roll.get("why"):
        echo_wrapped(f"Why: {why['reason']} ({why['rule']})")
    if effect and effect["table"] == "ift" and roll["result"] in ("normal", "critical"):
        line = effect.get("critical", effect) if roll["result"] == "critical" else effect
        click.echo(f"IFT attack: {_attack(line)}")
    if "effect" in roll and roll["result"] in ("normal", "critical"):
        rolled = f"Effects DR {roll['effect_dr']}: " if "effect_dr" in roll else "Effect: "
        ends = (
            f"; it ends {spoken(roll['outcome'])}"
            if roll.get("outcome", "none") not in ("none", roll["effect"])
            else ""
        )
        click.echo(styled(f"{rolled}{spoken(roll['effect'])}{ends}", bold=True))
    for each in roll["consequences"]:
        echo_wrapped(f"- {each['reason']} ({each['rule']})")
    if wanted := roll.get("next"):
        whose = f" for {wanted['unit']}" if wanted["unit"] not in (None, "target") else ""
        flag = f"{_FLAGS.get(wanted['for'], '--then')} {'C,W' if wanted['count'] == 2 else 'N'}"
        echo_wrapped(f"Needed next: the {wanted['name']}{whose} ({wanted['rule']}); add {flag}")
