"""nothanks train."""

import argparse
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from analysis.cli.terminal import checked_scale, print_result, progress_bar
from analysis.dev.measures.gauntlet import STRANGERS
from analysis.evaluation.tally import mean_of
from analysis.evaluation.whole_games import shares_from_every_seat
from analysis.kernels.habits import Players
from analysis.kernels.network import pack
from analysis.players.model import Model, default_model, load_networks, save_networks
from analysis.players.styles import EXPERIENCED, expert_among
from engine import InputError
from engine.formats.files import read_file
from engine.formats.saved_game import read_game
from engine.rules import MAX_SEED, checked_number
from engine.table import Table

_EXPLOITER_DEALS = 20_000


def _recipe() -> ModuleType:
    try:
        return import_module("analysis.dev.training.recipe")
    except ModuleNotFoundError as error:
        raise InputError(
            f"Training needs {error.name}. In the project’s folder, run: pip install '.[train]'"
        ) from error


def _model(train: Callable[..., Model], folder: Path, **plan: Any) -> tuple[dict[str, Any], str]:
    path = folder / "model.npz"
    train(default_model(), folder, **plan).save(path)
    return {"model": str(path)}, f"Wrote {path}. Set NOTHANKS_MODEL to that path to use it."


def _strangers(folder: Path, **plan: Any) -> tuple[dict[str, Any], str]:
    path = folder / "strangers.npz"
    save_networks(path, load_networks(STRANGERS) | _recipe().train_strangers(default_model(), folder, **plan))
    return {"strangers": str(path)}, f"Wrote {path}."


def _exploiter(folder: Path, **plan: Any) -> tuple[dict[str, Any], str]:
    model = default_model()
    games = 3 * _EXPLOITER_DEALS
    networks = pack([model.expert, _recipe().train_exploiter(model, folder, **plan)])
    pools = np.stack([expert_among(EXPERIENCED).habit] * 3)
    pools[["network", "logit_noise"]][0] = (1, 0)
    share = mean_of(
        shares_from_every_seat(Table.new(3), Players(pools, networks), plan["seed"], range(_EXPLOITER_DEALS))[:, 0]
    )
    text = f"The exploiter won {share.mean:.1%} ± {share.margin:.1%} of {games:,} games against two experts."
    return {"win": share.mean, "win_error": share.error, "games": games}, text


def train(args: argparse.Namespace) -> None:
    scale = checked_scale(args.scale)
    seed = checked_number(args.seed, "The seed", 0, MAX_SEED)
    games = [read_game(read_file(path)) for path in args.games]
    recipe = _recipe()
    try:
        args.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot use the folder {args.folder}: {error.strerror}.") from error
    whole = partial(recipe.train_model, games=games)
    stages = whole if args.polish is None else partial(recipe.polish_house_expert, removed=args.polish)
    job = _exploiter if args.exploit else _strangers if args.strangers else partial(_model, stages)
    with progress_bar("Training", always=True) as reached:
        result, text = job(args.folder, scale=scale, seed=seed, report=lambda stage, done: reached(done, stage))
    print_result(args, result, text)
