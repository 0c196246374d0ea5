#pragma once

/// @file
/// Copies of a simulation, for rollback, saved games and the network.

#include <strobe/bytes.hpp>
#include <strobe/detail/views.hpp>
#include <strobe/export.hpp>
#include <strobe/id.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strobe {

namespace detail {
template <int D>
struct SavedState;
}  // namespace detail

template <int D>
class Replay;

/// One field in which two snapshots disagree.
struct STROBE_API Difference {
    BodyId body;         ///< Whose field it is, or whose collider's, joint's or contact's. Null for the world's own.
    std::string object;  ///< As in `body 3 "crate"`.
    std::string field;   ///< Its name.
    std::string first;   ///< Its value in the snapshot that `compare` was called on, as text that keeps every bit.
    std::string second;  ///< In the other.

    /// All of it in one line.
    [[nodiscard]] std::string text() const;
};

/// All that decides a world's future, as `World::save` left it. It keeps alive the shapes that it
/// needs, and may outlive its world. Saving into it again reuses its memory, and copies only what has changed.
template <int D>
class STROBE_API Snapshot {
public:
    /// Empty. `memory` must outlive it; null means the system's memory.
    explicit Snapshot(std::pmr::memory_resource* memory);
    /// Empty, and in the system's memory.
    Snapshot() : Snapshot(nullptr) {}
    /// @{
    /// The snapshot moved from is empty.
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;
    /// @}
    /// @{
    /// A copy is independent of its source.
    Snapshot(const Snapshot& other);
    Snapshot& operator=(const Snapshot& other);
    /// @}
    ~Snapshot();

    /// Whether it holds no simulation.
    [[nodiscard]] bool empty() const { return saved_ == nullptr; }
    [[nodiscard]] std::int64_t step_number() const;  ///< The world's when it was saved. 0 if it is empty.
    [[nodiscard]] std::uint64_t state_hash() const;  ///< Likewise.
    [[nodiscard]] std::size_t bytes() const;  ///< The memory that it holds, without the shapes. 0 if it is empty.

    /// The first `most` fields, of those that `state_hash` covers, in which `other` differs: the world's, then those of
    /// bodies, colliders, joints, characters and contacts, each by index. If none differs, those of the engine's
    /// bookkeeping.
    [[nodiscard]] std::vector<Difference> compare(const Snapshot& other, std::size_t most = 10) const;

    /// The `WorldDef::tag` that a world needs to restore it. 0 if it is empty.
    [[nodiscard]] std::uint32_t tag() const;

    /// The same on every platform, and readable by every later release. None if it is empty or would take over 2 GiB.
    [[nodiscard]] std::vector<std::byte> to_bytes(const SaveOptions<D>& options = {}) const;
    /// Takes any bytes safely. Fails with `ErrorCode::InvalidData` if they are truncated, corrupt or malformed,
    /// `WrongKind` if they hold a recording or the other dimension, `Unsupported` if their format is newer, and
    /// `MissingShape` if they leave out a shape that `options` lacks.
    static Result<Snapshot> from_bytes(std::span<const std::byte> bytes, const LoadOptions<D>& options = {});
    /// `write_bytes` of `to_bytes`. An empty snapshot is refused.
    Result<std::size_t> to_file(std::string_view path, const SaveOptions<D>& options = {}) const;
    /// `from_bytes` of `read_bytes`.
    static Result<Snapshot> from_file(std::string_view path, const LoadOptions<D>& options = {});

private:
    friend class World<D>;
    friend class Replay<D>;
    struct Deleter {
        void operator()(detail::SavedState<D>* saved) const;
    };
    detail::SavedState<D>& storage();

    std::pmr::memory_resource* memory_;
    std::unique_ptr<detail::SavedState<D>, Deleter> saved_;
};

using Snapshot2 = Snapshot<2>;
using Snapshot3 = Snapshot<3>;

}  // namespace strobe
