import pytest

from taleloom.runtime.models import ModelSettings
from taleloom.runtime.models.chosen import ChosenModels
from taleloom.runtime.models.encoders import ENTAILMENT, open_encoder, opening
from taleloom.runtime.models.model import ModelError, Progress


def test_an_encoders_download_is_in_the_status_while_it_lasts(tmp_path, monkeypatch):
    models, seen, told = ChosenModels(ModelSettings(tmp_path), None), [], []

    def download(name, _repository, _files, _folder, progress):
        progress(Progress(f"Downloading {name}", 1, 4))
        seen.append(models.status().progress)
        raise ConnectionError

    monkeypatch.setattr(opening, "download", download)
    monkeypatch.setattr(opening, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(opening, "_opened", {})
    with pytest.raises(ModelError, match="could not be downloaded"):
        open_encoder(ENTAILMENT, told.append)
    assert [(each.done, each.total) for each in (*seen, *told)] == [(1, 4), (1, 4)]
    assert models.status().progress is None
