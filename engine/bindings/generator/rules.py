"""Where the bindings differ from the C++ API on purpose. Keys are patterns for `Class` or `Class::member(a, b)`, with
the names of the parameters. A key that matches nothing is an error."""

from fnmatch import fnmatchcase

LEFT_OUT = {
    "Const*": "The views that edit have the same getters.",
    "LevelShape": "Chain, Mesh and HeightField have its members.",
    "Id|Result|Output|Predicate|Shape|PulleyView": "The generator gives each a form of its own.",
    "*::id()": "The caller has the id.",
    "*::operator[!*(]*|Vec::operator*|Vec::Vec(*|Vec::as()": "Each language has its own operators and conversions.",
    "dot(*|cross(*|length(*|length_squared(*|normalized(*": "They repeat the members of Vec.",
    "constants::*|header_version": "They are known to the C++ compiler only.",
    "StatField*|for_each_stat(*|*::fields()": "They are for templates.",
    "Hull::Hull()|Job::Job()": "No call accepts an empty one.",
    "diagnostics::Panel*|diagnostics::CostList|diagnostics::TracyZones": "They are compiled with the game's C++.",
}

NOT_ON_WEB = {
    "*_file(*|write_bytes(*|read_bytes(*|max_file_size|RecordingDef::path": "WebAssembly has no files.",
    "Job|Scheduler|*Def::scheduler": "The package runs on one thread.",
    "c::Allocator|*Def::memory|Snapshot::Snapshot(memory)": "It has one heap.",
    "ZoneListener|World::*zone_listener(*": "It is for native profilers. World::timeline has the same stages.",
    "AssetTimer": "It would time until it is collected.",
    "diagnostics::SpikeSaver*|diagnostics::SavedSpike": (
        "It writes files, on a thread. Recording::with_mark makes their bytes."
    ),
    "diagnostics::Proof*|diagnostics::Investigation|diagnostics::Experiment|diagnostics::prove(*": (
        "A game need not download them: the testbed proves a recording."
    ),
    "gltf::*": "With its JSON parser and exceptions it would add much to every download.",
}

# C has no overloads. Those that differ in the kind of an id or a joint are named for it. `{d}` is the dimension.
C_NAMES = {
    "Body::apply_force(force, point)": "apply_force_at",
    "Body::apply_impulse(impulse, point)": "apply_impulse_at",
    "World::create_joint(def)": "create_{joint}",
    "World::create_joint(def, anchor)": "create_{joint}_at",
    "World::create_joint(def, anchor, axis)": "create_{joint}_along",
    "Snapshot::Snapshot(memory)": "create_in",
    "Rotation::operator*(v)": "rotate",
    "Rotation::operator*(first)": "multiply",
    "Job::operator()()": "run",
    "c::read_poses(*": "world{d}_read_poses",
    "diagnostics::FrameTimer::tick(seconds)": "tick_at",
    "diagnostics::Bridge::publish(stats, seconds)": "publish_at",
    "diagnostics::*::record(stats, timeline)": "record_stats",
    "diagnostics::diagnose(step, usual, costs)": "diagnose_stats",
    "diagnostics::diagnose(world, history)": "diagnose{d}_with_history",
    "diagnostics::to_chrome_trace(spike)": "spike_to_chrome_trace",
    "gltf::load(world, path, options)": "gltf_load",
    "gltf::load(world, bytes, options)": "gltf_load_bytes",
}

# Overloads whose parameters have the same names, by the type of the first.
C_NAMES_BY_TYPE = {("Pose::operator*(local)", "Vec"): "transform", ("Pose::operator*(local)", "Pose"): "multiply"}

# Besides the shapes. The other classes have an identity, or refer to another object.
COPYABLE = {"Snapshot", "Recording"}

STORED_VIEWS = {"JointAxis"}

# Fields whose default follows from other fields. web/src/codecs/records.ts repeats each formula.
DEPENDENT_DEFAULTS = {"CharacterDef::snap_distance": "(step_height > radius ? step_height : radius) + radius / 6"}

# Parts of the headers' comments that are not true of JavaScript, which throws, and what its declarations say instead.
WEB_SENTENCES = {
    "Between steps, const calls may run on many threads at once. Other calls need the world to themselves.": (
        "It belongs to the thread that made it."
    ),
    "and returns a null or neutral value. It raises `error_count()` and calls `WorldDef::on_error`.": (
        "and throws a `StrobeError`. With a `WorldDef::on_error`, the engine's errors go there instead, and the call "
        "returns a null or neutral value. Either way they raise `error_count()`."
    ),
    "Null, with an error, if the path or the def is bad.": (
        "A bad path or def throws, or gives null if the store has an `on_error`."
    ),
    "The default replaces one not from 1e-9 to 1000.": "From 1e-9 to 1000.",
    "It has no world to report to, so it repairs a bad def silently.": "A bad def throws.",
    "Time that is negative or not finite counts as none.": "Time that is negative counts as none.",
    "A value out of range is clamped, as `SpikeRecorder::def` shows.": "A value out of range throws.",
    "Clamped from 1 to": "From 1 to",
}


class Table:
    """Looks names up in a table of patterns, and remembers which were used."""

    def __init__(self, entries: dict[str, str]):
        self.entries = {pattern: value for key, value in entries.items() for pattern in key.split("|")}
        self.unused = set(self.entries)

    def find(self, name: str) -> str | None:
        for pattern, value in self.entries.items():
            if fnmatchcase(name, pattern):
                self.unused.discard(pattern)
                return value
        return None
