#pragma once

/// @file
/// What saved worlds and recordings share: files, shapes that both sides have, and limits.

#include <strobe/error.hpp>
#include <strobe/export.hpp>
#include <strobe/shapes.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace strobe {

/// The largest file that `read_bytes` takes: 4 GiB.
inline constexpr std::uint64_t max_file_size = std::uint64_t{1} << 32U;

/// Replaces the file at `path`, which is UTF-8, and returns the size. A full disk or a crash leaves the old file whole.
/// Fails with `ErrorCode::Io`.
STROBE_API Result<std::size_t> write_bytes(std::string_view path, std::span<const std::byte> bytes);
/// All of a file. Fails with `ErrorCode::Io`.
STROBE_API Result<std::vector<std::byte>> read_bytes(std::string_view path);

/// What the start of some bytes says that they hold.
struct BytesInfo {
    int dimensions = 0;         ///< 2 or 3.
    bool is_recording = false;  ///< Else they hold a snapshot.
    int format_version = 0;     ///< From 1.
};

/// Tells which `from_bytes` to call. Fails with `ErrorCode::InvalidData` if the bytes are not Strobe's.
STROBE_API Result<BytesInfo> inspect_bytes(std::span<const std::byte> bytes);

/// Keeps alive the hulls, compounds, grids and level shapes that both the writer and the reader of some bytes have.
template <int D>
class STROBE_API ShapeLibrary {
public:
    /// Returns the hash of the shape's content, which is the same on every platform and at every `scale()`. For any
    /// other kind of shape, and for an empty one, it adds nothing and returns 0.
    std::uint64_t add(const Shape<D>& shape);
    /// The shape of that hash, without its scale, if it was added.
    [[nodiscard]] std::optional<Shape<D>> find(std::uint64_t hash) const;
    /// The hash of a shape that was added, or of a copy of it, without working it out again. Else 0.
    [[nodiscard]] std::uint64_t hash_of(const Shape<D>& shape) const;

private:
    std::map<std::uint64_t, Shape<D>> by_hash_;
    std::map<const void*, std::pair<Shape<D>, std::uint64_t>> by_address_;
};

using ShapeLibrary2 = ShapeLibrary<2>;
using ShapeLibrary3 = ShapeLibrary<3>;

/// For `Snapshot::to_bytes`.
template <int D>
struct SaveOptions {
    const ShapeLibrary<D>* known_shapes = nullptr;  ///< Only the hashes of these are written.
    /// Without the solver's caches the bytes are far fewer. The world then loads whole, but not bit for bit.
    bool caches = true;
};

using SaveOptions2 = SaveOptions<2>;
using SaveOptions3 = SaveOptions<3>;

/// For each `from_bytes`.
template <int D>
struct LoadOptions {
    const ShapeLibrary<D>* known_shapes = nullptr;  ///< Supplies the shapes that the bytes leave out.
    /// A world is refused if its next step would find more new overlaps between the boxes of colliders. Each may take
    /// 100 bytes, and their number can be the square of that of the colliders.
    std::uint64_t max_new_overlaps = 16'000'000;
};

using LoadOptions2 = LoadOptions<2>;
using LoadOptions3 = LoadOptions<3>;

}  // namespace strobe
