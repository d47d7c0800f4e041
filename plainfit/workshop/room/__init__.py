"""The live room: who may come in, who presents, and how their screens are kept in step."""
