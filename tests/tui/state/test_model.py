from tests.tui.stage import model_of

ZAP = "[spells.zap]\ndamage = 1000\nchain = { targets = 3, jump_yards = 10, factor = 0.6 }\n"
CELL = "H.a.b#c ..d..#."


def test_time_runs_smoothly_up_to_the_next_tick_and_stands_still_when_paused(arena):
    wall_s = [0]
    model = model_of(arena("a").play("wait 1s"), wall=lambda: wall_s[0])
    model.set_pace(paused=False, speed=0.5)
    seen = []
    for wall_s[0] in (0.0625, 5):
        model.begin_frame()
        seen.append(model.now_ms)
    model.set_pace(paused=True)
    assert (*seen, model.now_ms) == (1031, 1049, 1000)


def test_gm_config_reaches_the_content_and_a_jump_back_undoes_it(arena):
    run = arena(CELL, ZAP)
    model, start = model_of(run), run.view.copy()
    run.play("gm config spells.zap.chain.jump_yards=3")
    assert model.content.spells["zap"].chain.jump_yards == 3
    model.reset(start)
    assert model.content.spells["zap"].chain.jump_yards == 10
