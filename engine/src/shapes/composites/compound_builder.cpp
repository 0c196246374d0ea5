#include "shapes/composites/compound_builder.hpp"

#include "core/float_mode.hpp"
#include "shapes/kinds.hpp"
#include "shapes/part_materials.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {
namespace {

/// No world is at hand, so this allows whatever any would. A world checks the size of the whole.
template <int D>
Fault part_fault(const CompoundPart<D>& part) {
    const Tolerances any_world{.unit = 1e-6f, .max_size = greatest_coordinate};
    if (Fault fault = find_fault(part.shape, any_world)) return fault;
    if (!is_convex(make_geometry(part.shape)))
        return std::string("it is a ") + shape_names[static_cast<std::size_t>(part.shape.kind())] +
               ", but must be convex";
    if (!(abs(to_engine(part.pose.rotation).norm_squared() - 1) <= 0.02f)) return "its rotation is not of length 1";
    return point_fault("its position", part.pose.position, any_world);
}

/// The parallel-axis theorem, about the centre of them all.
template <int D>
MassData<D> total_mass_of(const std::vector<ConvexPart<D>>& parts) {
    using Inertia = Symmetric<spin_axes<D>, double>;
    std::vector<MassData<D>> masses;
    double volume = 0;
    Vector<D, double> moment = Vector<D, double>::Zero();
    for (const ConvexPart<D>& part : parts) {
        const MassData<D> own = mass_of(part.geometry, 1);
        masses.push_back({own.mass, part.pose * own.center, rotate_tensor(part.pose.rotation, own.inertia)});
        volume += static_cast<double>(own.mass);
        moment += masses.back().center.template cast<double>() * static_cast<double>(own.mass);
    }
    const Vector<D> center = (moment / std::max(volume, 1e-300)).template cast<float>();
    Inertia sum = Inertia::zero();
    for (const MassData<D>& own : masses) {
        const auto inertia = own.inertia + point_inertia<D>(own.center - center) * own.mass;
        sum = sum + Inertia::from([&](int i, int j) { return static_cast<double>(inertia(i, j)); });
    }
    return {static_cast<float>(volume), center,
            Symmetric<spin_axes<D>>::from([&](int i, int j) { return static_cast<float>(sum(i, j)); })};
}

/// The thinnest part decides when the whole is swept. A sliver among thicker parts would make that always, so none
/// counts as thinner than a share of the whole.
template <int D>
InnerBall<D> inner_ball_of(const CompoundData<D>& data) {
    InnerBall<D> thickest{Vector<D>::Zero(), 0};
    float thinnest = infinity;
    for (const ConvexPart<D>& part : data.parts) {
        const InnerBall<D> own = inner_ball(part.geometry);
        thinnest = min(thinnest, own.radius);
        if (own.radius > thickest.radius) thickest = {part.pose * own.center, own.radius};
    }
    constexpr float least_share = 0.005f;
    return {thickest.center, max(thinnest, min(thickest.radius, least_share * length(data.bounds.size())))};
}

template <int D>
std::uint64_t digest_of_compound(const CompoundData<D>& data) {
    Hasher hasher;
    for (const ConvexPart<D>& part : data.parts) {
        hasher.add(digest_of(part.geometry));
        for (const float value : part.pose.position) hasher.add(value);
        for (const Vector<D>& axis : part.pose.rotation.matrix().columns) {
            for (const float value : axis) hasher.add(value);
        }
    }
    hasher.add(data.unit_mass.mass);
    for (const float value : data.unit_mass.center) hasher.add(value);
    for (const float value : data.unit_mass.inertia.elements) hasher.add(value);
    for (const std::uint8_t index : data.material_indices) hasher.add(index);
    for (const Material<D>& material : data.palette) add_material(hasher, material);
    return hasher.value();
}

template <int D>
Fault fill_compound(CompoundData<D>& data, std::span<const CompoundPart<D>> parts, const PartMaterials<D>& materials) {
    if (Fault fault = count_fault("parts", parts.size(), 1, Compound<D>::max_parts)) return fault;
    if (Fault fault = materials_fault(materials, parts.size())) return fault;
    std::vector<Aabb<D>> boxes;
    std::vector<Vector<D>> centers;
    for (Index i = 0; i < parts.size(); ++i) {
        if (Fault fault = part_fault(parts[i])) return "in part " + std::to_string(i) + ", " + *fault;
        const ConvexPart<D> part{make_geometry(parts[i].shape), to_unit_engine(parts[i].pose), {i}, i};
        data.parts.push_back(part);
        data.rolling_radius = max(data.rolling_radius, rolling_radius(part.geometry));
        centers.push_back(boxes.emplace_back(bounds_of(part.geometry, part.pose)).center());
    }
    data.given.assign(parts.begin(), parts.end());
    data.part_count = static_cast<Index>(parts.size());
    data.palette.assign(materials.palette.begin(), materials.palette.end());
    data.material_indices.assign(materials.indices.begin(), materials.indices.end());
    data.tree.build(centers, 1, [&](std::span<const Index> items) {
        return typename LevelTree<D>::Child{boxes[items[0]], items[0]};
    });
    data.bounds = data.tree.bounds();
    data.ball = inner_ball_of(data);
    return std::nullopt;
}

/// Whether a solid within `box` could have that mass at a density of 1.
template <int D>
bool is_plausible(const MassData<D>& mass, const Aabb<D>& box) {
    using Inertia = Symmetric<spin_axes<D>>;
    const float size = length(box.size());
    const float spread = mass.inertia.trace() / mass.mass / square(size);
    const Inertia shape = mass.inertia * (1 / mass.inertia.trace()) + Inertia::diagonal(Spin<D>::Constant(1e-5f));
    for (int i = 0; i < spin_axes<D>; ++i) {
        if (!(shape(i, i) > 0 && shape.inverse()(i, i) > 0)) return false;
    }
    return mass.mass > 0 && is_within(to_public(mass.center)) && box.grown(size).contains({mass.center, mass.center}) &&
           spread > 1e-12f && spread < 10;
}

}  // namespace

template <int D>
Result<Compound<D>> build_compound(std::string_view call, std::span<const CompoundPart<D>> parts,
                                   const PartMaterials<D>& materials, const std::optional<MassData<D>>& unit_mass) {
    const auto data = std::make_shared<CompoundData<D>>();
    if (const Fault fault = fill_compound(*data, parts, materials)) return geometry_error(call, *fault);
    data->is_mass_given = unit_mass && is_plausible(*unit_mass, data->bounds);
    data->unit_mass = data->is_mass_given ? *unit_mass : total_mass_of(data->parts);
    data->digest = digest_of_compound(*data);
    Compound<D> compound;
    ShapeAccess::set_data(compound, data);
    return compound;
}

template Result<Compound2> build_compound(std::string_view, std::span<const CompoundPart2>, const PartMaterials2&,
                                          const std::optional<MassData<2>>&);
template Result<Compound3> build_compound(std::string_view, std::span<const CompoundPart3>, const PartMaterials3&,
                                          const std::optional<MassData<3>>&);

}  // namespace strobe::detail
