"""A result's main picture as an Altair chart."""

import altair as alt
import pyarrow as pa

from mlcore.analysis.result import Result
from plainfit.kit.vega_lite import to_spec
from plainfit.report.charts import drawn

_KEY = {"orient": "top", "title": None}


def chart(result: Result) -> alt.LayerChart:
    picture = result.answer.picture
    assert picture, "every answer has a picture"
    described = drawn(picture.make(), result.cases)
    spec = to_spec(described)
    key = {layer.label: layer.mark["color"] for layer in described.layers if layer.label}
    scale = {"domain": list(key), "range": list(key.values())}
    for layer, sent in zip(described.layers, spec["layer"], strict=True):
        rows = pa.ipc.open_stream(spec["datasets"][sent["data"]["name"]]).read_all().to_pylist()
        values = [{name: None if cell != cell else cell for name, cell in row.items()} for row in rows]
        sent["data"] = {"values": [row | {"key": layer.label} for row in values]}
        if layer.label:  # the page writes its key in HTML
            sent["encoding"]["color"] = {"field": "key", "type": "nominal", "scale": scale, "legend": _KEY}
    del spec["datasets"]
    return alt.LayerChart.from_dict(spec | {"width": 560, "description": described.alt})
