"""Bakes in other processes."""

import multiprocessing

import numpy as np
import pytest
import veinwork
from distributed import Client, LocalCluster


def test_the_dask_example_equals_a_serial_run(mud, repository, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(repository / "examples")
    import dask_variants

    cluster = LocalCluster(host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None)
    with cluster, Client(cluster) as client:
        files = dask_variants.bake_all(client, mud, count=10, size=32, folder=tmp_path, batch=3)
    assert len(files) == 4
    batches = [np.load(path) for path in files]
    assert np.concatenate([batch["seed"] for batch in batches]).tolist() == list(range(10))
    serial = [mud.variant({"seed": seed}).bake(32) for seed in range(10)]
    for name in serial[0]:
        spread = np.concatenate([batch[name] for batch in batches])
        np.testing.assert_array_equal(spread, [maps[name] for maps in serial])
    assert len({maps["height"].tobytes() for maps in serial}) == 10


def test_a_forked_child_is_refused_rather_than_left_hanging(mud):
    mud.bake(8)
    with (
        multiprocessing.get_context("fork").Pool(1) as pool,
        pytest.raises(veinwork.RenderError, match="spawn"),
    ):
        pool.apply_async(mud.bake, (8,)).get(timeout=60)
