import gc
import tracemalloc
from dataclasses import replace

import imageio_ffmpeg
import numpy as np
import pytest
from conftest import make_shot
from PIL import Image, ImageSequence

import bunkerplot
from bunkerplot.shot.colouring import colouring_for
from bunkerplot.shot.film import Stage, clock


def test_an_mp4_has_a_picture_for_each_frame_and_needs_no_ffmpeg_on_the_path(
    smooth, command, monkeypatch
):
    monkeypatch.setenv("PATH", "")
    command(smooth.path, "-o", "shot.mp4", "--dpi", 41, "--fps", 5)
    about, *pictures = imageio_ffmpeg.read_frames("shot.mp4")
    assert (about["codec"], about["fps"]) == ("h264", 5)
    assert len(set(pictures)) == len(pictures) == len(smooth.frame_times)


def test_a_gif_looks_like_the_pictures_that_went_in(smooth, command):
    command(smooth.path, "-o", "shot.gif", "--dpi", 40, "--fps", 10)
    with Image.open("shot.gif") as film:
        assert (film.info["loop"], film.info["duration"]) == (0, 100)
        pictures = [np.asarray(each.convert("RGB"), int) for each in ImageSequence.Iterator(film)]
    assert len(pictures) == len(smooth.frame_times)
    stage = Stage([smooth], colouring_for("speed", [smooth]), 40)
    errors = [abs(each - stage.picture(smooth.frame_times[4])).mean() for each in pictures]
    assert np.argmin(errors) == 4


def test_two_shots_run_on_one_clock_until_the_later_ends(smooth, hollow):
    early = replace(smooth, arrays={**smooth.arrays, "frames/time": smooth.frame_times[:4]})
    times, step = clock([hollow, early]), smooth.frame_times[1]
    assert np.diff(times) == pytest.approx(step, rel=0.01)
    assert times[-1] == pytest.approx(hollow.frame_times[-1], abs=step / 2)


def test_side_by_side_each_shot_keeps_its_colour(smooth, hollow):
    stage = Stage([smooth, hollow], colouring_for("speed", [smooth, hollow]), 70)
    picture = np.asarray(stage.picture(0.005))[::-1]
    boxes = [ax.bbox.extents.astype(int) for ax in stage.strikes]
    left, right = (picture[y0:y1, x0:x1] for x0, y0, x1, y1 in boxes)
    blue, vermilion = (0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00)
    seen = [[(half == c).all(axis=2).any() for c in (blue, vermilion)] for half in (left, right)]
    assert seen == [[True, False], [False, True]]


def test_frames_after_the_end_of_a_run_are_in_view_and_can_be_chosen(case, command):
    swing = "swing.hands.stiffness=1000 N/m", "wedge.bounce=25 deg", "box.length=auto"
    shot = make_shot(case, "early", *swing, "output.frames=6")
    last = shot.frame(-1)
    assert last.time > shot.duration + 3e-3
    ax = Stage([shot], colouring_for("speed", [shot]), 30).strikes[0]
    origin = shot["setup/ball_centre"][0], shot["setup/sand_depth"]
    for point in (last.placement.edge, last.placement.ball):
        assert ax.viewLim.contains(*(point - origin) * 1e3)
    command(shot.path, "--panel", "strike", "--time", f"{last.time} s", "-o", "a.png", "--dpi", 30)


def test_a_film_keeps_nothing_of_the_frames_it_has_written(case, tmp_path, monkeypatch):
    shot = make_shot(case, "long", "output.frames=16")
    held, picture = [], Stage.picture

    def watched(stage, time):
        if time in (stage.times[2], stage.times[-1]):
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])
            tracemalloc.start()
        return picture(stage, time)

    monkeypatch.setattr(Stage, "picture", watched)
    try:
        bunkerplot.write_film(shot, tmp_path / "long.gif", dpi=40, quiet=True)
    finally:
        tracemalloc.stop()
    grains_of_all_frames = shot.attrs["grains"] * 36 * (len(shot.frame_times) - 4)
    assert held[1] < grains_of_all_frames / 2


def test_a_failing_encoder_leaves_no_file(smooth, command, tmp_path, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", "false")
    assert "ffmpeg failed" in command(smooth.path, "-o", "shot.mp4", "--dpi", 40, code=1)
    assert list(tmp_path.iterdir()) == []
