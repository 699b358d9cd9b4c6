"""Loading pfUI, and verifying a minute of casting under it. DRYPULL_ADDONS holds its folder."""

import os
import sys
from pathlib import Path

from drypull_core.addons.host import AddonHost
from drypull_core.addons.loading import lua_source
from tests.arena import builtin
from tests.bench import Row, best_seconds
from tests.bench.bench_verify import verifying_seconds

SIX_SECONDS = """
cast corruption dummy_1
wait 1s
gm hit caster 10
wait 2s
cast mind_flay dummy_1
wait 3s
"""


def afresh(call):
    """Time a call that finds no file already translated, as a new process does."""

    def run():
        lua_source.translate.cache_clear()
        call()

    return best_seconds(run)


def rows(folder):
    pfui = Path(os.environ.get("DRYPULL_ADDONS", "")).absolute() / "pfUI"
    if not pfui.is_dir():
        print("addons: skipped, since DRYPULL_ADDONS does not hold pfUI", file=sys.stderr)
        return
    run, example = builtin("casts"), Path(__file__).parents[2] / "examples" / "SpellBars"

    def loading_seconds(path):
        return afresh(lambda: AddonHost(run.scenario.content, [path], view=run.view).start())

    load_s, beside = loading_seconds(pfui), f"{loading_seconds(example):.2f} s for the example"
    yield Row("Loading the whole of pfUI", f"{load_s:.2f} s", beside, "under 2 s", load_s < 2)

    script = folder / "minute.play"
    head = f'scenario casts\naddon "{pfui}"\ntarget dummy_1\n'
    script.write_text(f"{head}{SIX_SECONDS * 10}expect addon_frame text~Dummy\n", encoding="utf-8")
    minute_s = afresh(lambda: verifying_seconds(script, 1))
    measured = f"{minute_s:.2f} s, {60 / minute_s:.0f}× real time"
    what = "Verifying a minute of casting under it, loading included"
    yield Row(what, measured, "60 s of play", "20×", minute_s <= 3)
