#include "recorded_game.hpp"
#include "steps.hpp"
#include "support/scratch_folder.hpp"

#include <future>
#include <set>

namespace strobe::diagnostics {
namespace {

struct SpikeSaving : testing::Test {
    SpikeSaving() {
        game.world.body(game.hero).set_substeps(64);
        game.step();
        spike = game.spikes.spikes().back();
    }

    /// By a saver of its own, as in another run of the game.
    SavedSpike save(SpikeSaverDef def) {
        if (def.folder == "spikes") def.folder = folder.path.string();
        def.on_saved = [](const SavedSpike& /*saved*/) {};
        SpikeSaver saver(def);
        EXPECT_TRUE(saver.save(game.world, spike));
        saver.wait();
        return saver.latest().value_or(SavedSpike{});
    }
    [[nodiscard]] std::set<std::string> files() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path))
            names.insert(entry.path().filename().string());
        return names;
    }

    RecordedGame<2> game;
    Spike spike;
    test::ScratchFolder folder;
};

TEST_F(SpikeSaving, TheFileReplaysToTheSpikeAndHasItsReport) {
    const SavedSpike saved = save({.folder = folder / "new/deeper"});
    EXPECT_SHOWS(saved.path, "spike-000001-step-231.recording");
    const Result<Recording2> recording = Recording2::from_file(saved.path);
    const RecordingMark mark = recording->mark().value_or(RecordingMark{});
    EXPECT_TRUE(mark.step_number == 231 && mark.time == spike.time && mark.note == spike.report());
    EXPECT_GE(recording->step_count(), 120);
    Replay2 replay(*recording);
    EXPECT_TRUE(replay.seek(231) && replay.world().state_hash() == game.world.state_hash());
}

TEST_F(SpikeSaving, TheOldestOfItsOwnFilesMakeWayAndNoOthers) {
    const std::set<std::string> others{"spike-1.recording", "spike-000001-step-2.recording.keep", "notes.txt"};
    for (const std::string& name : others) std::ofstream(folder.path / name) << "mine";
    for (int i = 0; i < 4; ++i) save({.max_files = 2});
    std::set<std::string> expected = others;
    expected.insert({"spike-000003-step-231.recording", "spike-000004-step-231.recording"});
    EXPECT_EQ(files(), expected);

    const std::uintmax_t size = std::filesystem::file_size(folder / "spike-000004-step-231.recording");
    save({.max_bytes = 2 * size - 1});
    expected = others;
    expected.insert("spike-000005-step-231.recording");
    EXPECT_EQ(files(), expected);

    const SavedSpike too_large = save({.max_bytes = size - 1});
    EXPECT_TRUE(too_large.path.empty());
    EXPECT_SHOWS(too_large.error.message, "max_bytes");
    EXPECT_EQ(files(), expected);
}

TEST_F(SpikeSaving, AFolderThatCannotBeMadeIsAnErrorThatNamesIt) {
    std::ofstream(folder / "taken") << "a file";
    const SavedSpike saved = save({.folder = folder / "taken/spikes"});
    EXPECT_EQ(saved.error.code, ErrorCode::Io);
    EXPECT_SHOWS(saved.error.message, "taken/spikes");
}

TEST_F(SpikeSaving, TheGameGoesOnWhileItWritesAndAThirdIsRefused) {
    std::promise<void> may_finish;
    const std::shared_future<void> finish = may_finish.get_future();
    SpikeSaver saver({.folder = folder.path.string(), .on_saved = [&](const SavedSpike& /*saved*/) { finish.wait(); }});
    EXPECT_TRUE(saver.save(game.world, spike) && saver.save(game.world, spike));
    EXPECT_FALSE(saver.save(game.world, spike));
    for (int i = 0; i < 200; ++i) game.step();
    EXPECT_TRUE(saver.is_busy());
    may_finish.set_value();
    saver.wait();
    EXPECT_EQ(folder.file_count(), 2);

    EXPECT_FALSE(saver.save(game.world, spike));  // The recorder has dropped that step.
    EXPECT_FALSE(saver.save(World2(), spike));
}

}  // namespace
}  // namespace strobe::diagnostics
