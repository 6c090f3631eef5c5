"""Launch to menu, and what a window left alone costs: `python -m tools.benchmarks.launch`.

It opens real windows, so it needs a display (`xvfb-run -s "-screen 0 1920x1080x24"` will do).
"""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time

LAUNCHES = 5
IDLE_SECONDS = 10


def be_the_game(linger):
    """The real command, but it reports its first frame and, with `linger`, its idle share of a core."""
    from game.cli import main
    from game.ui.app import App

    frame = App.frame

    def first_frame(app, dt):
        frame(app, dt)
        App.frame = until_painted
        print(time.time(), time.process_time(), flush=True)
        if not linger:
            app.quit()

    def until_painted(app, dt):
        frame(app, dt)
        if linger and app.idle > 2 and not app.top.animating():
            App.frame = frame
            threading.Thread(target=watch, args=(app,), daemon=True).start()

    def watch(app):
        import pygame

        before = time.process_time()
        time.sleep(IDLE_SECONDS)
        print((time.process_time() - before) / IDLE_SECONDS, *app.window.size, flush=True)
        pygame.event.post(pygame.Event(pygame.QUIT))

    App.frame = first_frame
    sys.exit(main([]))


def launch(home, linger=False):
    code = f"from {__spec__.name} import be_the_game; be_the_game({linger})"
    env = {**os.environ, "BASE_CONTACT_HOME": home, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    # An installed game has its bytecode, whatever this shell says.
    env |= {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": os.path.join(os.path.dirname(home), "bytecode"),
    }
    start = time.time()
    done = subprocess.run([sys.executable, "-c", code], env=env, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    shown, *rest = map(float, done.stdout.split())
    return shown - start, *rest


def main():
    with tempfile.TemporaryDirectory() as folder:
        launch(os.path.join(folder, "compiling"))
        home = os.path.join(folder, "home")
        first, _, share, width, height = launch(home, linger=True)
        walls, cpus = zip(*(launch(home) for _ in range(LAUNCHES)), strict=True)
    print(f"launch to menu, the first time   {first:5.2f} s   target 1.5 s")
    print(f"launch to menu, median of {LAUNCHES}      {statistics.median(walls):5.2f} s   target 1.5 s")
    print(f"  of which CPU                   {statistics.median(cpus):5.2f} s")
    print(f"menu left alone, {width:.0f}x{height:.0f}        {share:6.1%}   target under 5% of a core")


if __name__ == "__main__":
    main()
