// Charts bind their live parameters to the body's `value`. Null gives a parameter its starting value back.
function setLive(name, value) {
  document.body.value = { ...document.body.value, [name]: value };
  document.body.dispatchEvent(new Event("live"));
}

