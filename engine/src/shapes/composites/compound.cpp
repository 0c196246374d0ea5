#include <strobe/call_stats.hpp>
#include <strobe/shapes.hpp>

#include "core/float_mode.hpp"
#include "shapes/composites/compound_builder.hpp"
#include "shapes/decomposition/mesh_decomposition.hpp"
#include "shapes/decomposition/outline_decomposition.hpp"
#include "shapes/kinds/compound.hpp"

namespace strobe {

template <int D>
Result<Compound<D>> Compound<D>::from_parts(std::span<const CompoundPart<D>> parts, const CompoundOptions<D>& options) {
    const AssetTimer timer(AssetWork::ShapeBuild);
    return detail::in_engine_mode(
        [&] { return detail::build_compound("Compound::from_parts", parts, options.materials); });
}

template <int D>
Result<Compound<D>> Compound<D>::from_outline(std::span<const Vec2> points,
                                              const OutlineOptions& options) requires(D == 2) {
    const AssetTimer timer(AssetWork::ShapeBuild);
    if constexpr (D == 2) return detail::in_engine_mode([&] { return detail::decompose_outline(points, options); });
}

template <int D>
Result<Compound<D>> Compound<D>::from_mesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                           const DecompositionOptions& options) requires(D == 3) {
    const AssetTimer timer(AssetWork::ShapeBuild);
    if constexpr (D == 3)
        return detail::in_engine_mode([&] { return detail::decompose_mesh(vertices, indices, options); });
}

template <int D>
int Compound<D>::part_count() const {
    return static_cast<int>(parts().size());
}

template <int D>
std::span<const CompoundPart<D>> Compound<D>::parts() const {
    if (!data_) return {};
    return data_->given;
}

template <int D>
std::span<const Material<D>> Compound<D>::palette() const {
    if (!data_) return {};
    return data_->palette;
}

template <int D>
int Compound<D>::material_index(int part) const {
    if (part < 0 || part >= part_count() || data_->palette.empty()) return 0;
    return data_->material_indices[static_cast<std::size_t>(part)];
}

template class Compound<2>;
template class Compound<3>;

}  // namespace strobe
