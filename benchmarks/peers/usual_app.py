"""The land page as Streamlit apps are usually written, with scikit-learn and Altair.

It learns from 300 plots, as Plainfit's page does. Its map has 3,600 cells, where Plainfit's has 12,000.
"""

from pathlib import Path

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

AXES = ["longitude", "latitude"]


@st.cache_data
def load() -> pd.DataFrame:
    return pd.read_csv(Path(__file__).parents[2] / "data/land_cover.csv").sample(400, random_state=0)


land = load()
k = st.sidebar.slider("K", 1, 100, 5)
train, test = train_test_split(land, random_state=0)
model = KNeighborsClassifier(k).fit(train[AXES], train.vegetative)

grid = pd.MultiIndex.from_product(
    [np.arange(-119, -113, 0.1), np.linspace(32.5, 37.5, 60, endpoint=False)], names=AXES
).to_frame(index=False)
grid = grid.assign(vegetative=model.predict(grid), east=grid.longitude + 0.1, north=grid.latitude + 5 / 60)

place = {
    "x": alt.X("longitude", scale=alt.Scale(zero=False)),
    "y": alt.Y("latitude", scale=alt.Scale(zero=False)),
    "color": "vegetative:N",
}
st.altair_chart(
    alt.Chart(grid).mark_rect(opacity=0.3).encode(x2="east", y2="north", **place)
    + alt.Chart(train).mark_circle().encode(**place)
)
st.metric("Right on unseen plots", f"{model.score(test[AXES], test.vegetative):.0%}")
