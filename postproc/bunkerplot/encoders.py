"""Turns pictures into a film one at a time, so that memory does not grow with its length."""

import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import imageio_ffmpeg
from PIL import GifImagePlugin, Image

from bunkerplot.errors import BunkerError
from bunkerplot.output import Provenance


def write_mp4(
    pictures: Iterable[Image.Image], typical: Image.Image, path: Path, fps: float, made: Provenance
) -> None:
    try:
        ffmpeg = imageio_ffmpeg.get_ffmpeg_exe()
    except RuntimeError as error:
        raise BunkerError("no ffmpeg was found; install it, or write a .gif") from error
    command = [
        *(ffmpeg, "-y", "-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgb24"),
        *("-s", f"{typical.width}x{typical.height}", "-r", str(fps), "-i", "-"),
        # H.264 with even sides and 4:2:0 colour is what every player and slide show takes.
        *("-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white,scale=out_color_matrix=bt709"),
        *("-pix_fmt", "yuv420p", "-colorspace", "bt709"),
        *("-c:v", "libx264", "-preset", "veryfast", "-crf", "19", "-movflags", "+faststart"),
        *("-metadata", f"comment={made}", "-f", "mp4", str(path.absolute())),
    ]
    with tempfile.TemporaryFile() as log:
        # If ffmpeg gives up, its log says why and the broken pipe does not.
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log) as encoder,
        ):
            assert encoder.stdin is not None
            for picture in pictures:
                encoder.stdin.write(picture.tobytes())
        if encoder.wait() != 0:
            log.seek(0)
            raise BunkerError(f"ffmpeg failed: {log.read().decode(errors='replace')}")


def write_gif(
    pictures: Iterable[Image.Image], typical: Image.Image, path: Path, fps: float, made: Provenance
) -> None:
    # Pillow's own writer keeps every picture until the end. One palette, that of a typical
    # picture, serves them all, so that nothing flickers.
    palette = typical.quantize(256, Image.Quantize.MAXCOVERAGE)
    header, _ = GifImagePlugin.getheader(palette, info={"loop": 0, "comment": str(made)})
    with path.open("wb") as file:
        file.writelines(header)
        for picture in pictures:
            indexed = picture.quantize(palette=palette, dither=Image.Dither.NONE)
            pieces = GifImagePlugin.getdata(indexed, duration=10 * round(100 / fps))
            file.writelines(pieces)
            pieces.clear()  # Pillow keeps this list until the next garbage collection
        file.write(b";")


ENCODERS = {"mp4": write_mp4, "gif": write_gif}
