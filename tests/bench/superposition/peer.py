"""The superposition network in PyTorch, on one thread. Prints the CPU seconds of a stage-1 update
and of an online step, for the default sizes and then for the published ones.

It is given every saving that Attune makes: only seen frames are encoded, only scored frames are
predicted, and both processes go through one fused LSTM. Its frames are ready made, while Attune's
time includes simulating and rendering them.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn


@dataclass
class Sizes:
    convolutional: bool
    features: int
    hidden: int
    episodes: int
    steps: int
    seen: int  # The mean number of frames that a process sees in a batch.
    scored: int

    def frames(self, count: int) -> Tensor:
        if self.convolutional:
            return torch.randn(count, 3, 16, 64).contiguous(memory_format=torch.channels_last)
        return torch.randn(count, 384)


def encoder(sizes: Sizes) -> nn.Module:
    if not sizes.convolutional:
        return nn.Sequential(
            nn.Linear(384, 128),
            nn.ReLU(True),
            nn.Linear(128, 64),
            nn.ReLU(True),
            nn.Linear(64, sizes.features),
        )
    layers: list[nn.Module] = []
    for channels, filters in ((3, 16), (16, 32), (32, 64)):
        layers += [nn.Conv2d(channels, filters, (3, 10), 2, 1), nn.ReLU(True)]
    return nn.Sequential(*layers, nn.Flatten(), nn.Linear(256, sizes.features))


def painter(sizes: Sizes, inputs: int) -> nn.Module:
    if not sizes.convolutional:
        return nn.Sequential(nn.Linear(inputs, 128), nn.ReLU(True), nn.Linear(128, 384))
    layers: list[nn.Module] = [nn.Linear(inputs, 256), nn.Unflatten(1, (64, 2, 2))]
    for filters, channels, width in ((64, 32, 10), (32, 16, 12), (16, 3, 12)):
        layers += [nn.ReLU(True), nn.ConvTranspose2d(filters, channels, (4, width), 2, 1)]
    return nn.Sequential(*layers, nn.Tanh())


def seconds_per_call(call: Callable[[], None]) -> float:
    call()
    best = float("inf")
    for _ in range(3):
        began, calls = time.process_time(), 0
        while (spent := time.process_time() - began) < 0.3:
            call()
            calls += 1
        best = min(best, spent / calls)
    return best


def time_update(sizes: Sizes) -> float:
    encoders = nn.ModuleList([encoder(sizes), encoder(sizes)])
    norm = nn.LayerNorm(sizes.features)
    memory = nn.LSTM(sizes.features + 2, sizes.hidden)
    predictor = nn.Sequential(
        nn.Dropout(0.5), nn.Linear(2 * sizes.hidden, 64), nn.ReLU(True), painter(sizes, 64)
    )
    network = nn.ModuleList([encoders, norm, memory, predictor])
    network.to(memory_format=torch.channels_last)
    parameters = list(network.parameters())
    optimiser = torch.optim.AdamW(parameters, fused=True)
    moments = sizes.steps * sizes.episodes
    firsts = torch.arange(sizes.episodes)
    signs = torch.tensor([1.0, -1.0]).repeat_interleave(sizes.episodes)
    compared = 0 if sizes.convolutional else sizes.episodes // 2
    seen = [sizes.frames(sizes.seen + blocks * compared) for blocks in (1, 3)]
    targets = sizes.frames(sizes.scored)
    slots = torch.randperm(2 * moments)[: 2 * sizes.seen]
    scored = torch.randperm(moments)[: sizes.scored]
    motion = torch.randn(2 * moments, 2)

    def update() -> None:
        own, other = (
            norm(each(frames)).relu() for each, frames in zip(encoders, seen, strict=True)
        )
        features = torch.cat([own[: sizes.seen], other[: sizes.seen]])
        masked = torch.zeros(2 * moments, sizes.features).index_copy(0, slots, features)
        inputs = torch.cat([masked, motion], 1).view(sizes.steps, 2 * sizes.episodes, -1)
        states = memory(inputs)[0].view(moments, -1).index_select(0, scored)
        optimiser.zero_grad()
        loss = nn.functional.mse_loss(predictor(states), targets)
        if compared:  # The default's likeness, solitude and steadiness.
            apart = torch.cdist(other[firsts], torch.cat([own[firsts], other[firsts]]).detach())
            alone, here, there = other[sizes.seen :].chunk(3)
            loss = loss + (apart * signs).mean() + nn.functional.mse_loss(here, there)
            loss = loss + nn.functional.mse_loss(alone, own[sizes.seen :].detach())
        loss.backward()
        if not sizes.convolutional:  # The default clips its gradients.
            nn.utils.clip_grad_norm_(parameters, 0.5, foreach=True)
        optimiser.step()

    return seconds_per_call(update)


class Online(nn.Module):
    """From a frame to both places, the other's motion and the other's view."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.own, self.other = encoder(sizes), encoder(sizes)
        self.norm = nn.LayerNorm(sizes.features)
        self.generator = nn.LSTMCell(sizes.features, sizes.hidden)
        self.motion = nn.Linear(sizes.hidden, 2)
        self.memory = nn.LSTMCell(sizes.features + 2, sizes.hidden)
        self.place_map = nn.Linear(sizes.hidden, 2)
        self.decoder = painter(sizes, sizes.features)

    def forward(self, frame: Tensor, moved: Tensor, *state: Tensor) -> tuple[Tensor, ...]:
        features = self.norm(torch.cat([self.own(frame), self.other(frame)])).relu()
        generated = self.generator(features[1:], state[:2])
        motion = self.motion(generated[0]).tanh()
        remembered = self.memory(torch.cat([features, torch.cat([moved, motion])], 1), state[2:])
        places = self.place_map(remembered[0])
        return places, motion, self.decoder(features[1:]), *generated, *remembered


def time_online_step(sizes: Sizes) -> float:
    """The quicker of eager mode and frozen TorchScript."""
    state = [torch.zeros(rows, sizes.hidden) for rows in (1, 1, 2, 2)]
    inputs = (sizes.frames(1), torch.zeros(1, 2), *state)
    eager = Online(sizes).eval()
    frozen = torch.jit.freeze(torch.jit.trace(eager, inputs))
    with torch.inference_mode():
        return min(seconds_per_call(lambda net=net: net(*inputs)) for net in (eager, frozen))


torch.set_num_threads(1)
torch.set_flush_denormal(True)
for sizes in (Sizes(False, 32, 64, 32, 30, 140, 240), Sizes(True, 64, 128, 10, 100, 20, 1000)):
    print(time_update(sizes))
    print(time_online_step(sizes))
