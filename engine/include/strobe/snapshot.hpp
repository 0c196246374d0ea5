#pragma once

/// @file
/// Copies of a simulation, for rollback and prediction.

#include <strobe/detail/views.hpp>
#include <strobe/export.hpp>
#include <strobe/id.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <string>
#include <vector>

namespace strobe {

namespace detail {
template <int D>
struct SavedState;
}  // namespace detail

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

/// All that decides a world's future, as `World::save` left it. It lives in memory only, keeps alive the shapes that it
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

private:
    friend class World<D>;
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
