import pytest

FOE = 'team = "enemy"\nmax_health = 100000\nai = "none"'
CAST = {"E": ("foe", FOE), "F": ("other", FOE)}
CAST_EVENTS = ("cast_started", "cast_went", "cast_failed", "cast_delayed")
CHANNEL_EVENTS = ("channel_started", "channel_updated")


@pytest.fixture
def yard(arena):
    def start(toml="", picture="p.q..E.F", **more):
        return arena(picture, toml, cast=CAST, include=["pack:wow"], player="p", **more)

    return start


def life(run):
    return [(e.ms, e.type) for e in run.events if e.type in CAST_EVENTS + CHANNEL_EVENTS]


def tick_times(run):
    return [event.ms for event in run.all("damage", source="p")]


def test_a_cast_starts_then_goes_and_pays_when_it_goes(yard):
    run = yard().play("cast frostbolt foe", "wait 1450ms", "expect actor p mana=100000", "wait 1s")
    assert life(run) == [(0, "cast_started"), (1500, "cast_went")]
    assert run.one("cast_went").hits == ("foe",)
    assert run.actor("p").mana == 100000 - 25


def test_an_instant_has_a_start_and_a_go(yard):
    run = yard().play("cast fire_blast foe")
    assert life(run) == [(0, "cast_started"), (0, "cast_went")]


def test_a_channel_starts_goes_ticks_and_ends_with_zero(yard):
    run = yard().play("cast mind_flay foe", "wait 4s")
    kinds = ["cast_started", "cast_went", "channel_started"]
    assert life(run) == [*((0, kind) for kind in kinds), (3000, "channel_updated")]
    assert (run.one("cast_started").cast_ms, run.one("cast_started").channel_ms) == (0, 3000)
    assert tick_times(run) == [1000, 2000, 3000]
    assert run.events.index(run.all("damage")[-1]) < run.events.index(run.one("channel_updated"))
    assert run.one("channel_updated", remaining_ms=0, cancelled=False)


def test_a_cast_and_channel_spell_casts_first(yard):
    run = yard().play("cast starshards foe", "wait 8s")
    assert life(run) == [
        (0, "cast_started"),
        (1000, "cast_went"),
        (1000, "channel_started"),
        (7000, "channel_updated"),
    ]
    assert tick_times(run) == list(range(2000, 7001, 1000))


def test_a_ground_channel_hits_whoever_stands_there_at_each_tick(yard):
    run = yard(picture="p.q..E" + "." * 20 + "F")
    run.play("cast blizzard 5 0", "wait 2s", "gm place other 6 0", "gm place foe 25 0", "wait 7s")
    assert [e.ms for e in run.all("damage", target="foe")] == [1000, 2000]
    assert [e.ms for e in run.all("damage", target="other")] == list(range(3000, 8001, 1000))


def test_a_channel_that_misses_never_starts(yard):
    run = yard("actors.foe.miss_pct = 100").play("cast mind_flay foe", "wait 4s")
    assert life(run) == [(0, "cast_started"), (0, "cast_went")]
    assert run.one("cast_went").misses == ("foe",)


@pytest.mark.parametrize(("health", "ms", "cancelled"), [(50, 2000, True), (75, 3000, False)])
def test_a_channel_ends_with_its_target(yard, health, ms, cancelled):
    run = yard(f"actors.foe.health = {health}").play("cast mind_flay foe", "wait 4s")
    assert run.one("channel_updated", ms=ms, remaining_ms=0, cancelled=cancelled)


def test_a_new_spell_replaces_a_channel(yard):
    run = yard().play("cast mind_flay foe", "wait 1500ms", "cast blizzard foe")
    assert run.one("channel_updated", spell="mind_flay", remaining_ms=0, cancelled=True)
    assert run.actor("p").cast.spell == "blizzard"


def test_auto_shot_has_one_start_and_a_go_a_shot(yard):
    run = yard().play("cast auto_shot foe", "wait 5s", "stop", "wait 5s")
    assert life(run) == [(0, "cast_started"), *((ms, "cast_went") for ms in (0, 2000, 4000))]


def test_a_shot_waits_for_a_cast_and_pressing_again_does_not_hurry_it(yard):
    run = yard().play("cast auto_shot foe", "wait 1s", "cast auto_shot foe", "cast frostbolt foe")
    run.play("wait 2s")
    assert [e.ms for e in run.all("cast_went", spell="auto_shot")] == [0, 2500]


def test_a_shot_waits_for_the_end_of_a_walk(yard):
    run = yard(picture="p" + "." * 14 + "E", yards=2)
    run.play("cast auto_shot foe", "wait 1s", "move 10 0", "wait 4s")
    last_step_ms = run.all("moved")[-1].ms
    assert last_step_ms > 2000
    assert [e.ms for e in run.all("cast_went")] == [0, last_step_ms]


@pytest.mark.parametrize(
    ("spell", "ending"),
    [
        ("mind_flay", "channel_updated ms=1000 remaining_ms=0 cancelled=true"),
        ("auto_shot", "repeat_stopped ms=2000"),
    ],
)
def test_a_channel_or_shots_end_when_they_next_find_the_target_out_of_range(yard, spell, ending):
    run = yard(picture="pE" + "." * 40).play(f"cast {spell} foe", "mark", "gm place foe 41 0")
    run.play("wait 5s", f'expect 1 {ending} detail="out of range"', "expect no damage")


def test_hearthstone_outlasts_periodic_damage(yard):
    run = yard().play("gm aura p corruption", "cast hearthstone", "wait 10s")
    assert (len(run.all("damage", target="p")), run.one("cast_went").ms) == (3, 10_000)


def test_hearthstone_comes_from_its_item_and_cools_down_for_half_an_hour(yard):
    run = yard().play("gm place p 3 0", "cast hearthstone", "wait 10s", "cast hearthstone")
    assert run.one("cast_started").item == run.one("cast_went").item == 6948
    assert run.actor("p").at == (0, 0)
    assert run.one("cast_went").ready_ms == 10_000 + 30 * 60_000
    assert run.one("cast_failed", reason="not_ready", detail="1800s of cooldown left")


def test_damage_aborts_hearthstone_and_starts_no_cooldown(yard):
    run = yard().play("cast hearthstone", "wait 2s", "gm hit p 1", "cast hearthstone")
    assert [kind for _, kind in life(run)] == ["cast_started", "cast_failed", "cast_started"]
    assert run.one("cast_failed").reason == "interrupted"


def test_the_extra_spells_do_what_they_are_for(yard):
    run = yard().play("cast corruption foe", "wait 15s")
    assert [e.ms for e in run.all("damage", periodic=True)] == [5000, 8000, 11000, 14000]
    run.play("gm hit q 1000", "cast heal q", "wait 2500ms", "expect heal target=q amount>=230")
    run.play("as foe cast frostbolt p", "cast hammer_of_justice foe")
    assert run.one("cast_failed", caster="foe", reason="interrupted", detail="stunned")


def test_haste_shortens_a_cast(yard):
    run = yard().play("cast berserking", "cast frostbolt foe", "wait 2s")
    assert run.one("cast_started", spell="frostbolt").cast_ms == 1500 * 100 // 125
    assert run.one("cast_went", spell="frostbolt").ms == 1200


REFUSALS = {
    "in_combat": ("cast fire_blast foe\nwait 2s", "cast food", ""),
    "bad_target": ("", "cast frostbolt q", "Q"),
    "caster_dead": ("gm kill p", "cast frostbolt foe", ""),
    "no_sight": ("gm place foe 9 0", "cast frostbolt foe", "Foe is 9 yd away"),
    "moving": ("move 4 0", "cast frostbolt foe", ""),
    "not_ready": ("cast fire_blast foe\nwait 1s", "cast heal", "500ms of global cooldown left"),
    "no_power": ("gm set p mana=24", "cast frostbolt foe", "needs 25, has 24"),
    "out_of_range": ("gm place foe 31 0", "cast frostbolt foe", "Foe is 31 yd away"),
    "in_progress": ("cast heal\nwait 2s", "cast frostbolt foe", "Heal"),
    "stunned": ("gm aura p stun 5s", "cast frostbolt foe", ""),
    "target_dead": ("gm kill foe", "cast frostbolt foe", "Foe"),
}
BYTES = {
    "in_combat": 0x00, "bad_target": 0x0A, "caster_dead": 0x13, "no_sight": 0x2A, "moving": 0x2E,
    "not_ready": 0x3C, "no_power": 0x4D, "out_of_range": 0x59, "in_progress": 0x61,
    "stunned": 0x64, "target_dead": 0x65,
}  # fmt: skip


@pytest.mark.parametrize("reason", REFUSALS)
def test_a_refusal_has_its_reason_and_byte_and_no_start(yard, reason):
    before, press, detail = REFUSALS[reason]
    run = yard(picture="p.q..E.#" + "." * 25).play(before, "mark", press)
    run.play(f"expect 1 addon SPELL_FAILED_SELF result={BYTES[reason]} failedByServer=1")
    run.play("expect no cast_started", "expect no addon UNIT_CASTEVENT")
    assert run.one("cast_failed", reason=reason, started=False).detail == detail


def test_the_global_cooldown_ends_on_time_and_spares_some_spells(yard):
    run = yard().play("cast fire_blast foe", "cast counterspell foe", "wait 1500ms", "cast heal")
    assert not run.all("cast_failed")


def test_an_instant_can_be_cast_on_the_move(yard):
    assert yard().play("move 4 0", "cast fire_blast foe").one("cast_went")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("gm kill foe", "target_dead"),
        ("gm despawn foe", "target_dead"),
        ("gm place foe 32 0", "out_of_range"),
        ("gm set p mana=0", "no_power"),
    ],
)
def test_a_cast_is_checked_again_when_it_lands(yard, change, reason):
    run = yard(picture="p.q..E" + "." * 30).play("cast frostbolt foe", change, "wait 2s")
    assert run.one("cast_failed", ms=1500, reason=reason, started=True, target="foe")
    assert not run.all("cast_went")


SHOVE = "spells.shove.push.distance_fields = 1"
CANCELS = [
    "as q move 3 0",
    "as foe cast shove q",
    "gm aura q stun 1s",
    "as foe cast counterspell q",
    "as q stop",
]


@pytest.mark.parametrize("cancel", CANCELS)
def test_a_cancelled_cast_reports_interrupted(yard, cancel):
    run = yard(SHOVE).play("as q cast frostbolt foe", "wait 500ms", cancel, "wait 2s")
    assert run.one("cast_failed", caster="q", ms=500, reason="interrupted")
    assert not run.all("cast_went", caster="q")
    assert run.actor("q").mana == 100000
    run.play("expect 1 addon SPELL_FAILED_OTHER casterGuid=q spellId=116")


@pytest.mark.parametrize("cancel", CANCELS)
def test_a_cancelled_channel_ends_with_zero_and_no_failure(yard, cancel):
    run = yard(SHOVE).play("as q cast mind_flay foe", "wait 1500ms", cancel, "wait 2s")
    assert run.one("channel_updated", ms=1500, remaining_ms=0, cancelled=True)
    assert not run.all("cast_failed")
    assert len(run.all("damage", source="q")) == 1
    run.play("expect 1 addon SPELL_FAILED_OTHER casterGuid=q spellId=15407")


def hits(count, apart="0ms"):
    return ["gm hit p 1", f"wait {apart}"] * count


def test_pushback_climbs_down_its_ladder(yard):
    run = yard("spells.frostbolt.cast_ms = 10000").play("cast frostbolt foe", "wait 5s", *hits(6))
    assert [e.delay_ms for e in run.all("cast_delayed")] == [1000, 800, 600, 400, 200, 200]
    assert run.play("wait 10s").one("cast_went").ms == 10_000 + 3200


def test_a_cast_never_has_more_than_its_full_time_left(yard):
    run = yard().play("cast frostbolt foe", "wait 300ms", *hits(2), "wait 2s")
    assert [e.delay_ms for e in run.all("cast_delayed")] == [300, 0]
    assert run.one("cast_went").ms == 1800


def test_the_ladder_starts_afresh_with_each_cast(yard):
    run = yard().play(*["cast heal", "wait 2s", *hits(2), "wait for cast_went"] * 2)
    assert [e.delay_ms for e in run.all("cast_delayed")] == [1000, 800] * 2


def test_a_channel_loses_time_and_its_tick_at_the_very_end_lands_first(yard):
    run = yard().play("cast mind_flay foe", "wait 500ms", "gm hit p 1", "wait 3s")
    updates = [(e.ms, e.remaining_ms) for e in run.all("channel_updated")]
    assert updates == [(500, 1500), (2000, 0)]
    assert tick_times(run) == [1000, 2000]
    assert not run.all("cast_delayed")


def test_pushback_past_the_end_finishes_a_channel_without_cancelling_it(yard):
    run = yard().play("cast mind_flay foe", "wait 2500ms", "gm hit p 1", "wait 1s")
    assert run.one("channel_updated", ms=2500, remaining_ms=0, cancelled=False)
    assert tick_times(run) == [1000, 2000]


def test_a_swing_in_the_same_tick_as_a_channel_tick_does_not_swallow_it(yard):
    toml = "actors.foe.attack_damage = 1\nactors.foe.swing_ms = 2000"
    run = yard(toml).play("as foe attack p", "cast mind_flay other", "wait 4s")
    assert run.one("channel_updated", ms=2000, remaining_ms=0)
    assert tick_times(run) == [1000, 2000]


def test_periodic_damage_and_misses_push_nothing_back(yard):
    run = yard("actors.p.miss_pct = 0").play("gm aura p corruption", "as foe cast mind_flay p")
    run.play("wait 1500ms", "cast heal", "gm set p miss_pct=100", "as other cast fire_blast p")
    assert run.play("wait 3s").one("cast_went", caster="p").ms == 4000
    assert [e.ms for e in run.all("damage", target="p")] == [1000, 2000, 3000, 3000]


def test_creatures_are_not_pushed_back(yard):
    run = yard().play("as foe cast frostbolt p", "wait 1s", "gm hit foe 1", "wait 1s")
    assert run.one("cast_went").ms == 1500


def test_azerothcore_adds_half_a_second_twice_at_most(yard):
    run = yard(layers=["pack:azerothcore"]).play("cast heal", "wait 2s", *hits(3), "wait 2s")
    assert [e.delay_ms for e in run.all("cast_delayed")] == [500, 500]
    assert run.one("cast_went").ms == 3500


def test_azerothcore_takes_a_quarter_of_a_channel_twice_at_most(yard):
    run = yard(layers=["pack:azerothcore"]).play("cast blizzard foe", *hits(3), "wait 8s")
    assert [e.remaining_ms for e in run.all("channel_updated")] == [6000, 4000, 0]
