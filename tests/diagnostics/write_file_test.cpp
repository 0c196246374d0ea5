#include <strobe/diagnostics/export.hpp>

#include "steps.hpp"
#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

#if defined(__linux__)
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#endif

namespace strobe::diagnostics {
namespace {

namespace fs = std::filesystem;

TEST(WriteFile, ReplacesAFileAndLeavesNoDraft) {
    const test::ScratchFolder folder;
    EXPECT_EQ(*write_file(folder / "a", "first\r\n"), 7U);
    EXPECT_EQ(folder.read("a"), "first\r\n");
    EXPECT_TRUE(write_file(folder / "a", ""));
    EXPECT_EQ(folder.read("a"), "");
    EXPECT_EQ(folder.file_count(), 1);
}

TEST(WriteFile, StepsAroundTheDraftOfAnotherWriter) {
    const test::ScratchFolder folder;
    std::ofstream(folder / ".strobe-draft-0") << "theirs";
    EXPECT_TRUE(write_file(folder / "a", "ours"));
    EXPECT_EQ(folder.read(".strobe-draft-0"), "theirs");
}

TEST(WriteFile, ABadPathIsAnErrorThatNamesIt) {
    const test::ScratchFolder folder;
    for (const std::string& path :
         {folder / "missing/a", folder.path.string(), std::string(), folder / "a" + '\0' + 'b'}) {
        const Result<std::size_t> written = write_file(path, "text");
        EXPECT_EQ(written.error().code, ErrorCode::Io);
        EXPECT_SHOWS(written.error().message, path.substr(0, path.find('\0')));
    }
    EXPECT_EQ(folder.file_count(), 0);
}

#if defined(__linux__)

TEST(WriteFile, AFailureHalfwayLeavesTheOldFileWhole) {
    const test::ScratchFolder folder;
    ASSERT_TRUE(write_file(folder / "a", "old"));
    // The first fails only when it is flushed.
    for (const std::size_t size : {200U, 200'000U}) {
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit small{100, before.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const Result<std::size_t> written = write_file(folder / "a", std::string(size, 'x'));
        setrlimit(RLIMIT_FSIZE, &before);
        std::signal(SIGXFSZ, handler);

        EXPECT_SHOWS(written.error().message, "File too large");
        EXPECT_EQ(folder.read("a"), "old");
        EXPECT_EQ(folder.file_count(), 1);
    }
}

TEST(WriteFile, KeepsALinkAndTheFilesPermissions) {
    const test::ScratchFolder folder;
    constexpr fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::create_symlink("target", folder / "link");
    ASSERT_TRUE(write_file(folder / "link", "first"));
    fs::permissions(folder / "target", private_file);
    ASSERT_TRUE(write_file(folder / "link", "second"));
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(folder.read("target"), "second");
    EXPECT_EQ(fs::status(folder / "target").permissions(), private_file);

    fs::create_symlink("loop", folder / "loop");
    EXPECT_FALSE(write_file(folder / "loop", "text"));
}

TEST(WriteFile, WritesIntoAPipe) {
    const test::ScratchFolder folder;
    const std::string pipe = folder / "pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    EXPECT_TRUE(write_file(pipe, "text"));
    std::string received(9, ' ');
    EXPECT_EQ(read(reader, received.data(), received.size()), 4);
    close(reader);
    EXPECT_TRUE(fs::is_fifo(pipe));
}

#endif

}  // namespace
}  // namespace strobe::diagnostics
