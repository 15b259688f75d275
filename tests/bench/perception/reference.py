"""The voice features, computed apart from the C++, with FFTs and whole-array operations.

reference.py check AUDIO FRAMES STATISTICS NAMES   fails unless they agree
reference.py time AUDIO...                         prints the CPU seconds for all the files

The files hold raw 32-bit floats, and the audio is at 16 kHz.
"""

import sys
import time

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

RATE, HOP, LENGTH = 16000, 160, 640
NAMES = (
    "level rms crossings pitch f0 voicing hnr centroid spread rolloff flatness flux alpha_ratio"
    " hammarberg slope_low slope_high"
).split()
NAMES += [f"mfcc{i}" for i in range(1, 17)] + [f"mel{i}" for i in range(1, 33)]
COUPLED = [0, 3, 5, 7, 11, 12, *range(16, 28)]
COUPLED_NAMES = [NAMES[column] for column in COUPLED]

EDGES = 700 * np.expm1(np.linspace(np.log1p(50 / 700), np.log1p(7600 / 700), 34))
KHZ = (EDGES[1:-1] / 1000).astype("f4")
FILTERS = np.array(
    [np.interp(np.arange(257) * RATE / 512, EDGES[i : i + 3], [0, 1, 0]) for i in range(32)], "f4"
).T


def hann(size):
    return (np.sin(np.pi * (np.arange(size) + 0.5) / size) ** 2 * 4 / size).astype("f4")


SHORT, LONG = hann(400), hann(LENGTH)
OF_WINDOW = np.correlate(LONG, LONG, "full")[LENGTH - 1 :: 2] / (LONG @ LONG)


def decibels(power):
    return 10 * np.log10(power)


def trim(audio):
    levels = decibels((audio[: len(audio) // HOP * HOP].reshape(-1, HOP) ** 2).mean(1) + 1e-12)
    bar = np.clip(np.sort(levels)[len(levels) // 10] + 6, levels.max() - 30, levels.max() - 12)
    runs = np.flatnonzero(sliding_window_view(levels > bar, 5).all(1))
    return audio[runs[0] * HOP : (runs[-1] + 5) * HOP]


def track_pitch(frames, level):
    power = np.abs(fft.rfft(frames * LONG, 1024)[:, :81]) ** 2
    power[:, :3] = 0
    lagged = fft.irfft(power, 512)
    r = lagged[:, 11:131] / (lagged[:, :1] + 1e-30) / OF_WINDOW[11:131]
    before, here, after = r[:, :-2], r[:, 1:-1], r[:, 2:]
    is_peak = (here >= 0.2) & (here > before) & (here >= after)
    shift = 0.5 * (before - after) / np.where(is_peak, before - 2 * here + after, np.inf)
    height = np.minimum(1, here - 0.25 * (before - after) * shift) * is_peak
    tones = 12 * np.log2(RATE / 27.5 / (24 + 2 * (np.arange(118, dtype="f4") + shift)))
    merit = np.where(is_peak, height + 0.004 * tones, -9)
    rows = np.arange(len(r))

    def best(merit):
        chosen = merit.argmax(1)
        top = height[rows, chosen]
        return tones[rows, chosen], top, (top > 0.55) & (level > level.max() - 35)

    tone, _, voiced = best(merit)
    usual = np.sort(tone[voiced])[voiced.sum() // 2] if voiced.any() else 30
    tone, top, voiced = best(merit - 0.02 * np.maximum(0, np.abs(tones - usual) - 7))
    voiced &= np.abs(tone - usual) < 16
    last = np.maximum.accumulate(np.where(voiced, rows, -1))
    held = np.where(last < 0, usual, tone[last])
    return held, voiced * 27.5 * 2 ** (held / 12), top, decibels((top + 0.01) / (1.01 - top))


def describe(audio):
    frames = sliding_window_view(trim(audio), LENGTH)[::HOP]
    middle = frames[:, 120:520]
    power = (middle**2).mean(1)
    level = decibels(power + 1e-12)
    crossings = np.diff(middle < 0).sum(1) / 400
    mel = np.abs(fft.rfft(middle * SHORT, 512)) ** 2 @ FILTERS
    mel += 1e-5 * mel.mean() + 1e-14
    bands = decibels(mel)
    shape = np.sqrt(mel)
    shape /= shape.sum(1, keepdims=True)
    centroid = shape @ KHZ

    def between(low, high):
        return (KHZ >= low) & (KHZ < high)

    def slope(inside):
        place = np.flatnonzero(inside) - np.flatnonzero(inside).mean()
        return bands[:, inside] @ place / (place @ place)

    columns = [level, np.sqrt(power), crossings, *track_pitch(frames, level), centroid]
    columns += [
        np.sqrt((shape * (KHZ - centroid[:, None]) ** 2).sum(1)),
        KHZ[(shape.cumsum(1) >= 0.85).argmax(1)],
        bands.mean(1) - decibels(mel.mean(1)),
        np.abs(np.diff(shape, axis=0, prepend=shape[:1])).sum(1),
        decibels(mel[:, between(0, 1)].sum(1) / mel[:, between(1, 5)].sum(1)),
        bands[:, between(0, 2)].max(1) - bands[:, between(2, 5)].max(1),
        slope(between(0, 0.5)),
        slope(between(0.5, 1.5)),
    ]
    return np.column_stack([*columns, fft.dct(bands, norm="ortho")[:, 1:17], bands])


def functionals(x):
    time = np.linspace(-0.5, 0.5, len(x))
    centred = x - x.mean(0)
    slope, deviation = time @ centred / (time @ time), x.std(0)
    squares = (centred / np.maximum(deviation, 1e-9)) ** 2
    return {
        "max": x.max(0), "min": x.min(0), "range": np.ptp(x, 0),
        "max_at": x.argmax(0) / (len(x) - 1), "min_at": x.argmin(0) / (len(x) - 1),
        "mean": x.mean(0), "slope": slope, "offset": x.mean(0) - slope / 2,
        "residual": ((centred - np.outer(time, slope)) ** 2).mean(0), "deviation": deviation,
        "skewness": (squares * centred).mean(0) / np.maximum(deviation, 1e-9),
        "kurtosis": (squares * squares).mean(0),
    }  # fmt: skip


def distributions(frames, active, voiced):
    def mean(x, mask):
        return mask @ x / mask.sum()

    weight = voiced + 1e-6
    x = frames.copy()
    x[:, 32:] -= frames[:, :1]
    steps = np.diff(x, axis=0)
    most = np.where(np.arange(64) == 3, 2, np.inf)
    both = weight[1:] * weight[:-1]
    found = {
        "mean": frames.mean(0),
        "voiced_mean": mean(x, weight),
        "voiced_deviation": np.sqrt(mean((x - mean(x, weight)) ** 2, weight)),
        "unvoiced_mean": mean(x, (active & ~voiced) + 1e-6),
        "rise": mean(np.clip(steps, 0, most), both),
        "fall": mean(np.clip(-steps, 0, most), both),
        "tremble": mean(np.minimum(np.abs(np.diff(steps, axis=0)), most), both[:-1] * weight[2:]),
    }
    ordered, pitches = np.sort(x[active, :32], 0), np.sort(x[voiced if voiced.any() else active, 3])
    for percent in (10, 50, 90):
        row = found[f"p{percent}"] = ordered[(len(ordered) - 1) * percent // 100].copy()
        row[3] = pitches[(len(pitches) - 1) * percent // 100]
    return found


def courses(x):
    count = len(x)
    starts = np.arange(9) * count // 8
    parts = np.add.reduceat(x - x.mean(0), starts[:-1]) / np.diff(starts)[:, None]
    found = {f"part{i + 1}": part for i, part in enumerate(parts)}
    for octave in range(1, 7):
        reach = min(2 ** (octave - 1), count // 2)
        around = np.concatenate([x[reach:], x[-reach:]]) + np.concatenate([x[:reach], x[:-reach]])
        coarser = x / 2 + around / 4
        found[f"swing{octave}"] = np.log(np.abs(x - coarser).mean(0) + 1e-3)
        x = coarser
    return found


def relations(frames, active, voiced):
    """Couplings, the low register and the ranges, as (subject, statistics, values)."""
    x = frames[active][:, COUPLED]
    x -= x.mean(0)
    x /= np.linalg.norm(x, axis=0) + 1e-2
    found = [
        (f"{NAMES[column]}_coupling", COUPLED_NAMES, row)
        for column, row in zip(COUPLED, x.T @ x, strict=True)
    ]
    ordered = np.sort(frames[voiced if voiced.any() else active][:, [0, 3]], 0)
    p = ordered[(len(ordered) - 1) * np.array([2, 25, 75, 98, 10, 50, 90]) // 100]
    ranges = np.vstack([p[:4], np.diff(p[4:], axis=0)]).T
    for name, values in zip(("level_range", "pitch_range"), ranges, strict=True):
        found.append((name, ("p2", "p25", "p75", "p98", "below", "above"), values))
    low, every = (voiced & (frames[:, 3] <= p[5, 1])) + 1e-6, voiced + 1e-6
    shifts = (low / low.sum() - every / every.sum()) @ frames[:, :32]
    return [*found, ("low_register", NAMES[:32], shifts)]


def summarise(frames):
    """The rhythm, the relations, and groups of (columns, suffix, {statistic: column values})."""
    level, seconds = frames[:, 0], len(frames) / 100
    active, loud, voiced = level > level.max() - 30, level > level.max() - 10, frames[:, 4] > 0
    is09, moving = [1, 2, 5, 4, *range(16, 28)], [0, 3, 5, 7, 12, 11, 14, *range(16, 22)]
    x = frames[:, is09]

    def runs(mask):
        return int(mask[0]) + (mask[1:] & ~mask[:-1]).sum()

    rhythm = {
        "log_duration": np.log(seconds), "voiced_share": voiced.mean(),
        "active_share": active.mean(), "loud_share": loud.mean(),
        "voiced_runs_a_second": runs(voiced) / seconds, "loud_runs_a_second": runs(loud) / seconds,
        "active_runs_a_second": runs(active) / seconds,
        "log_voiced_run": np.log((voiced.sum() + 1) / (runs(voiced) + 1) / 100),
    }  # fmt: skip
    return (
        rhythm,
        relations(frames, active, voiced),
        [
            (is09, ".is09", functionals(x)),
            (is09, "_delta.is09", functionals((x[3:-1] - x[1:-3] + 2 * (x[4:] - x[:-4])) / 10)),
            (range(64), "", distributions(frames, active, voiced)),
            (moving, "", courses(frames[:, moving])),
        ],
    )


def check(audio, frames, statistics, names):
    theirs = np.fromfile(frames, "f4").reshape(-1, 64)
    np.testing.assert_allclose(theirs, describe(np.fromfile(audio, "f4")), rtol=1e-3, atol=0.01)
    rhythm, related, groups = summarise(theirs.astype(float))
    ours = {f"rhythm.{name}": value for name, value in rhythm.items()}
    for subject, aspects, values in related:
        ours |= {f"{subject}.{name}": value for name, value in zip(aspects, values, strict=True)}
    for columns, suffix, found in groups:
        for name, values in found.items():
            pairs = zip(columns, values, strict=False)
            ours |= {f"{NAMES[column]}{suffix}.{name}": value for column, value in pairs}
    with open(names) as lines:
        expected = [ours[name] for name in lines.read().split()]
    np.testing.assert_allclose(np.fromfile(statistics, "f4"), expected, rtol=2e-3, atol=2e-3)


def best_time(files):
    clips = [np.fromfile(file, "f4") for file in files]
    times = []
    for _ in range(3):
        began = time.process_time()
        for clip in clips:
            summarise(describe(clip))
        times.append(time.process_time() - began)
    return min(times)


if sys.argv[1] == "check":
    check(*sys.argv[2:])
else:
    print(best_time(sys.argv[2:]))
