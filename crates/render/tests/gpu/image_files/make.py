"""Writes the samples with Pillow and ImageMagick: four flat quadrants, named PICTURE_FORM.EXTENSION.

Run it in this folder.
"""

import struct
import subprocess
from pathlib import Path

from PIL import Image, ImageCms

COLORS = [(200, 40, 30), (20, 180, 60), (30, 60, 220), (128, 128, 128)]
GREYS = [0, 85, 170, 255]
ALPHAS = [255, 170, 85, 0]
FINE = [1, 12345, 40000, 65534]
SAMPLES = Path("samples")


def quadrants(mode: str, values: list[int] | list[tuple[int, ...]]) -> Image.Image:
    image = Image.new(mode, (2, 2))
    image.putdata(values)
    return image.resize((48, 32), Image.Resampling.NEAREST)


def magick(source: str, options: str, name: str, coder: str = "") -> None:
    command = ["convert", source, "-strip", *options.split(), coder + name]
    subprocess.run(command, check=True, cwd=SAMPLES)


color, grey = quadrants("RGB", COLORS), quadrants("L", GREYS)
alpha = quadrants("RGBA", [(*rgb, a) for rgb, a in zip(COLORS, ALPHAS)])
palette = quadrants("P", [0, 1, 2, 3])
palette.putpalette([sample for rgb in COLORS for sample in rgb])

# The wide profile is sRGB's with the red of Display P3.
srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
(red,) = struct.unpack_from(">I", srgb, srgb.index(b"rXYZ") + 4)
wide = srgb[: red + 8] + struct.pack(">3i", 33759, 15807, -69) + srgb[red + 20 :]

color.save(SAMPLES / "color_plain.png")
color.save(SAMPLES / "color_really_png.JPG", "PNG")
color.save(SAMPLES / "color_really_jpeg.png", "JPEG", quality=95)
color.save(SAMPLES / "color_progressive.jpg", quality=95, progressive=True)
color.save(SAMPLES / "color_full_chroma.jpeg", quality=95, subsampling=0, optimize=True)
color.convert("CMYK").save(SAMPLES / "color_cmyk.jpg", quality=95, optimize=True)
color.save(SAMPLES / "color_srgb_profile.png", icc_profile=srgb)
color.save(SAMPLES / "color_wide_profile.jpg", quality=95, icc_profile=wide)
color.save(SAMPLES / "keyed_trns.png", transparency=COLORS[3])
palette.save(SAMPLES / "color_palette.png", bits=2)
palette.save(SAMPLES / "alpha_palette_trns.png", transparency=bytes(ALPHAS))
alpha.save(SAMPLES / "alpha_plain.png")
grey.save(SAMPLES / "grey_plain.png")
grey.save(SAMPLES / "grey_progressive.jpg", quality=95, progressive=True)
quadrants("1", [0, 1, 1, 0]).save(SAMPLES / "mask_1_bit.png")
quadrants("LA", list(zip(GREYS, ALPHAS))).save(SAMPLES / "greyalpha_plain.png")
quadrants("I", FINE).convert("I;16").save(SAMPLES / "fine_grey.png")

# Each is stored so that a viewer that honours its orientation shows it upright.
STORED = [
    "FLIP_LEFT_RIGHT",
    "ROTATE_180",
    "FLIP_TOP_BOTTOM",
    "TRANSPOSE",
    "ROTATE_90",
    "TRANSVERSE",
    "ROTATE_270",
]
for orientation, turn in enumerate(STORED, 2):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = color.transpose(Image.Transpose[turn])
    stored.save(SAMPLES / f"color_orientation_{orientation}.jpg", quality=95, optimize=True, exif=exif)

magick("color_plain.png", "-interlace PNG", "color_interlaced.png", "PNG24:")
magick("color_plain.png", "-colorspace CMYK -quality 95", "color_ycck.jpg")
magick("color_plain.png", "-interlace PNG", "color_palette_interlaced.png", "PNG8:")
magick("alpha_plain.png", "-interlace PNG", "alpha_16_bits_interlaced.png", "PNG64:")
magick("grey_plain.png", "-depth 2", "grey_2_bits.png")
magick("fine_grey.png", "", "fine_rgb.png", "PNG48:")
magick("color_plain.png", "-set colorspace RGB", "color_radiance.hdr")
magick("color_plain.png", "-set colorspace RGB -compress Piz", "color_half_piz.EXR")
magick("alpha_plain.png", "-set colorspace RGB -compress Zip", "alpha_half_zip.exr")
magick("grey_plain.png", "-set colorspace RGB -compress Zip -define exr:color-type=Y", "grey_one_channel.exr")
