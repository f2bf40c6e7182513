import "./announcer.js";
import "./betting.js";
import "./clock.js";
import "./connection.js";
import "./controls.js";
import "./fairness.js";
import "./notes.js";
import "./sounds.js";
