"""A scene's figure and film."""

import numpy as np
import pytest
from conftest import BUNKER, MARKUP, ROOT, write_yaml
from layout import collisions
from PIL import Image

import bunkerplot
from bunkerplot.scene.view import sphere_colours


def example(name, **settings):
    return bunkerplot.run(ROOT / "cases" / "scenes" / f"{name}.yaml", program=BUNKER, **settings)


@pytest.fixture(scope="module")
def pinball():
    return example("pinball", duration="1 s", **{"walls.arch.name": MARKUP})


@pytest.fixture(scope="module")
def pool():
    return example("pool", duration="0.2 s")


@pytest.fixture(scope="module")
def bed(tmp_path_factory):
    scene = {
        "kind": "scene",
        "duration": "20 ms",
        "sand": {"diameter": "5 mm", "depth": "30 mm"},
        "contact": {"stiffness": "1e4 N/m"},
        "box": {"length": "60 mm", "height": "40 mm"},
        "walls": [{"points": [["9 mm", 0], ["9 mm", "40 mm"]], "velocity": ["0.5 m/s", 0]}],
        "output": {"frames": 5},
    }
    case = write_yaml(tmp_path_factory.mktemp("bed") / "bed.yaml", scene)
    return bunkerplot.run(case, program=BUNKER)


@pytest.mark.parametrize("name", ["pinball", "pool", "bed"])
def test_no_text_collides(request, name):
    assert collisions(bunkerplot.scene_figure(request.getfixturevalue(name))) == []


def test_a_flipper_is_drawn_turned_about_its_pivot(pinball):
    flipper = next(part for part in pinball.parts if part.name == "left flipper")
    for time, degrees in ((0, -28), (1, 25)):
        tip = [0.146, 0.118] + 0.079 * np.array(
            [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]
        )
        assert np.linalg.norm(pinball.points(flipper, time)[:, :2] - tip, axis=1).min() < 1e-6


def test_from_the_top_a_ball_is_drawn_at_its_x_and_minus_z(pool):
    figure = bunkerplot.scene_figure(pool, panel="paths", camera="top", times=[0])
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1] / 255
    column, row = figure.axes[0].transData.transform([-635, -100]).astype(int)
    assert pixels[row, column] == pytest.approx(sphere_colours(16)[0], abs=0.01)


def test_more_bodies_than_a_legend_names_draw_without_a_warning(command, tmp_path):
    bodies = [
        {"points": [[f"{x} cm", 0], [f"{x + 1} cm", 0]], "pivot": [f"{x} cm", 0], "rate": "9 rpm"}
        for x in range(0, 14, 2)
    ]
    spheres = [{"diameter": "5 mm", "position": [0, "5 cm"]}]
    keys = {"kind": "scene", "duration": "1 ms", "spheres": spheres, "bodies": bodies}
    scene = bunkerplot.run(write_yaml(tmp_path / "seven.yaml", keys), program=BUNKER)
    assert command(scene.path, "--panel", "angle", "-o", "a.png", "--dpi", 30) == ""


def test_a_film_has_a_picture_for_each_frame(command, tmp_path, bed):
    command(bed.path, "-o", "bed.gif", "--colour", "pressure", "--dpi", 40)
    with Image.open(tmp_path / "bed.gif") as film:
        first = np.asarray(film.convert("RGB"))
        film.seek(4)
        assert film.n_frames == 5
        assert (np.asarray(film.convert("RGB")) != first).any()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--camera", "top"), "a camera is for 3D"),
        (("--time", "2 s"), "outside the scene"),
        (("--panel", "strike"), "choose from 'paths'"),
        (("--colour", "speed"), "no bed"),
    ],
)
def test_options_that_do_not_apply_are_refused(command, pinball, options, words):
    assert words in command(pinball.path, "-o", "a.png", *options, code=2)
