// Any browser must be able to run this file, so that an old one can say what is wrong.

(function () {
  var why = "";
  if (location.protocol === "file:") {
    why = "This page must come from a web server. Put its folder on one, or serve it with: oxobot site FOLDER --listen 127.0.0.1:8000";
  } else if (!(window.WebAssembly && WebAssembly.Suspending)) {
    why = "This browser is too old to run the robot. It needs Chrome or Edge 137, Firefox 153, Safari 27, or a later one.";
  }
  document.getElementById("stop").disabled = true;
  document.getElementById("games").setAttribute("inert", "");
  document.getElementById("link").textContent = why ? "No robot" : "Loading";
  if (why) {
    document.getElementById("link").className += " bad";
    document.querySelector("#loading p").textContent = why;
  } else {
    var script = document.createElement("script");
    script.type = "module";
    script.src = "tab.js";
    document.head.appendChild(script);
  }
})();
