"""Trains a network that finds animals from above, and writes it as an ONNX file for Drover's video.model.

It needs PyTorch, onnx, NumPy and OpenCV. README.md beside this file says how to use it, and how the built-in network
was made.
"""

import argparse
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import torch
from examples import SIDE, example
from pictures import Picture, read_clips, read_stills
from torch import Tensor, nn
from torch.nn import functional

BATCH = 32


def layer(inputs: int, outputs: int, stride: int = 1, side: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, side, stride, side // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):  # type: ignore[misc]  # the lint runs without PyTorch
    """Takes blue, green and red from 0 to 1, with sides that 16 divides. For every fourth pixel it gives seven numbers:
    the log odds that an animal's centre is near; the way to it in cells, x then y; the logarithms of the animal's
    length over 24 pixels and of its width over its length; and the cosine and sine of twice its axis."""

    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(layer(3, 16, 2), layer(16, 32, 2), layer(32, 32))
        self.eighth = nn.Sequential(layer(32, 64, 2), layer(64, 64))
        self.sixteenth = nn.Sequential(layer(64, 96, 2), layer(96, 96), layer(96, 96), layer(96, 64, side=1))
        self.back_at_eighth = nn.Sequential(layer(64, 64), layer(64, 32, side=1))
        last = nn.Conv2d(32, 7, 1)
        last.bias = nn.Parameter(torch.tensor([-3.0, 0, 0, 0, -0.85, 0, 0]))
        self.back_at_quarter = nn.Sequential(layer(32, 32), last)

    def forward(self, pixels: Tensor) -> Tensor:
        quarter = self.quarter(pixels)
        eighth = self.eighth(quarter)
        eighth = self.back_at_eighth(eighth + functional.interpolate(self.sixteenth(eighth), scale_factor=2.0))
        return self.back_at_quarter(quarter + functional.interpolate(eighth, scale_factor=2.0))


def loss_of(said: Tensor, wanted: Tensor) -> Tensor:
    """The quality focal loss of Li et al. 2020 for the centres, and absolute errors for the rest."""
    heat = functional.binary_cross_entropy_with_logits(said[:, 0], wanted[:, 0], reduction="none")
    heat = heat * ((said[:, 0].sigmoid() - wanted[:, 0]).abs() + 0.02)
    error = (said[:, 1:] - wanted[:, 1:7]).abs()
    place = (0.25 * (error[:, 0] + error[:, 1]) + error[:, 2]) * wanted[:, 7]
    axis = (0.6 * error[:, 3] + error[:, 4] + error[:, 5]) * wanted[:, 8]
    return (3 * heat + place + axis).sum() / (10 * BATCH)


def train(pictures: list[Picture], steps: int, seed: int, bfloat16: bool) -> nn.Module:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    # Neighbouring stills are nearly alike, so a long flight counts only a little more than a short one.
    sizes = Counter((picture.flight, picture.oriented) for picture in pictures)
    chances = np.array(
        [sizes[picture.flight, picture.oriented] ** -0.4 * (1 + picture.oriented) for picture in pictures]
    )
    network = Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps, pct_start=0.08)
    recent = 0.0
    for step in range(1, steps + 1):
        batch = [example(rng, pictures[i]) for i in rng.choice(len(pictures), BATCH, p=chances / chances.sum())]
        pixels, wanted = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            said = network(pixels.contiguous(memory_format=torch.channels_last))
        loss = loss_of(said.float(), wanted)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        recent += loss.item() / 100
        if step % 100 == 0:
            print(f"Step {step} of {steps}: the loss is {recent:.3f}.", flush=True)
            recent = 0
    network.eval()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stills", type=Path, nargs="*", help="folders of pictures, each with a YOLO text file")
    parser.add_argument("--stretch", type=float, default=1, help="how much wider those pictures are in truth")
    parser.add_argument("--clips", type=Path, help="a table of oriented boxes, with its videos beside it")
    parser.add_argument("--leave-out", nargs="*", default=[], help="folders and clips to keep for a test, by name")
    parser.add_argument("--steps", type=int, default=14000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="twice as fast on a processor that has such numbers")
    parser.add_argument("--out", type=Path, required=True, help="the ONNX file to write")
    call = parser.parse_args()
    cv2.setNumThreads(1)
    pictures = [picture for folder in call.stills for picture in read_stills(folder, call.stretch)]
    pictures += read_clips(call.clips) if call.clips else []
    pictures = [picture for picture in pictures if picture.flight not in call.leave_out]
    if not any(picture.oriented for picture in pictures):
        print("No picture has oriented boxes, so axes are learned from drawn animals only. Check them before use.")
    if not pictures:
        parser.error("there are no pictures to train on")
    network = train(pictures, call.steps, call.seed, call.bfloat16).to(memory_format=torch.contiguous_format)
    torch.onnx.export(network, (torch.zeros(1, 3, SIDE, SIDE),), call.out, opset_version=11, dynamo=False)


if __name__ == "__main__":
    main()
