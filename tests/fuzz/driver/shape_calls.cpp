#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {
namespace {

/// Points of the kinds that trouble a builder: on a coarse grid, on a sphere, nearly flat, or nearly the same.
template <int D>
std::vector<Vec<D>> draw_points(Session<D>& session, std::size_t count, float size) {
    Input& input = session.input;
    Values<D>& values = session.values;
    const std::size_t style = input.below(5);
    const Vec<D> stretch = values.numbers(0.5f, 1) * size * values.unit;
    const Pose<D> pose = values.offset();
    const float slight = std::array{1e-2f, 1e-4f, 1e-5f, 1e-6f}[input.below(4)];

    std::vector<Vec<D>> points;
    Vec<D> before;
    while (points.size() < count) {
        Vec<D> point = values.numbers(-1, 1);
        for (int axis = 0; axis < D && style == 1; ++axis) point[axis] = std::round(2 * point[axis]) / 2;
        if (style == 2) point = point.normalized();
        if (style == 3 && !input.is_tame()) point.y *= slight;
        if (style == 4 && input.flag()) point = before + point * slight;
        before = point;
        for (int axis = 0; axis < D; ++axis) point[axis] *= stretch[axis];
        points.push_back(pose * point);
    }
    return points;
}

/// The right size for a span, unless it turns hostile.
std::size_t size_for(Input& input, std::size_t right) {
    return input.turns_hostile() ? input.below(2 * right + 2) : right;
}

/// Owns what a `PartMaterials` refers to.
template <int D>
struct Palette {
    Palette(Session<D>& session, std::size_t parts) {
        Input& input = session.input;
        if (!input.one_in(3)) return;
        for (std::size_t i = input.below(12); i < 12; ++i) materials.push_back(session.values.material());
        if (input.turns_hostile()) materials.resize(255 + input.below(3));
        indices.resize(size_for(input, parts));
        const std::size_t limit = size_for(input, materials.size() - 1) + 1;
        for (std::uint8_t& index : indices) index = static_cast<std::uint8_t>(input.below(limit));
    }
    [[nodiscard]] PartMaterials<D> view() const { return {materials, indices}; }

    std::vector<Material<D>> materials;
    std::vector<std::uint8_t> indices;
};

/// Returns a failure's empty shape only when the input is hostile.
template <int D, class Built>
Shape<D> accept(Session<D>& session, const Result<Built>& result, const Built& shape) {
    ++(result ? session.reach.shapes_built : session.reach.shapes_refused);
    REQUIRE(result || (result.error().code == ErrorCode::InvalidGeometry && !result.error().message.empty()));
    return result || !session.input.is_tame() ? Shape<D>(shape) : Ball<D>{session.values.size()};
}

template <int D, class Level>
Shape<D> accept_level(Session<D>& session, const Result<Level>& result) {
    Input& input = session.input;
    const Level& level = *result;
    for (int part = -1; part <= level.part_count(); ++part) {
        if (const auto corners = level.part(part)) REQUIRE_SOUND(*corners);
        REQUIRE(level.material_index(part) == 0 || level.material_index(part) < std::ssize(level.palette()));
    }
    if (input.flag()) return accept(session, result, level);
    Vec<D> factors = session.values.numbers(0.5f, 2);
    if (input.one_in(4)) factors[input.integer(0, D - 1)] *= -1;
    const Level instance = level.scaled(factors);
    REQUIRE(instance.identity() == level.identity() && (instance.scale() == factors || !input.is_tame()));
    REQUIRE(instance.unscaled().part(0) == level.part(0));
    return accept(session, result, instance);
}

Shape2 draw_chain(Session<2>& session, std::size_t count) {
    std::vector<Vec2> points = draw_points(session, size_for(session.input, count), 4);
    // Sorted, they make ground. Otherwise the chain crosses itself.
    if (is_sound(points) && session.input.flag()) std::ranges::stable_sort(points, {}, &Vec2::x);
    const bool loop = session.input.flag();
    const Palette<2> palette(session, loop ? count : count - 1);
    const bool two_sided = session.input.one_in(3);
    const Result<Chain> chain = Chain::from_points(points, {loop, palette.view(), two_sided});
    REQUIRE(chain->is_two_sided() == (chain && two_sided));
    return accept_level(session, chain);
}

Shape3 draw_mesh(Session<3>& session, std::size_t count) {
    Input& input = session.input;
    const std::vector<Vec3> vertices = draw_points(session, count, 3);
    std::vector<std::uint32_t> indices(size_for(input, 3 * count));
    const std::size_t limit = size_for(input, count - 1) + 1;
    const bool is_fan = input.flag();
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::size_t around = i % 3 == 0 ? 0 : (i / 3 + i % 3) % limit;
        indices[i] = static_cast<std::uint32_t>(is_fan ? around : input.below(limit));
    }
    const Palette<3> palette(session, count);
    const bool two_sided = input.one_in(3);
    const Result<Mesh> mesh = Mesh::from_triangles(vertices, indices, {palette.view(), two_sided});
    REQUIRE(mesh->is_two_sided() == (mesh && two_sided));
    return accept_level(session, mesh);
}

Shape3 draw_height_field(Session<3>& session, std::size_t count) {
    Input& input = session.input;
    const std::size_t columns = 2 + input.below(count / 4 + 1);
    const std::size_t rows = std::max<std::size_t>(count / columns, 2);
    const std::size_t cells = (columns - 1) * (rows - 1);
    std::vector<float> heights(size_for(input, columns * rows));
    for (float& height : heights) height = session.values.zero_or(1);
    std::vector<std::uint8_t> holes(input.flag() ? size_for(input, cells) : 0);
    for (std::uint8_t& hole : holes) hole = input.one_in(6) ? 1 : 0;
    const Palette<3> palette(session, 2 * cells);

    const auto claimed = [&](std::size_t right) {
        return input.integer(static_cast<int>(right), static_cast<int>(right));
    };
    const std::array sizes{claimed(columns), claimed(rows)};
    const Vec3 scale = session.values.numbers(0.2f, 2) * session.values.unit;
    const Result<HeightField> field =
        HeightField::from_heights(heights, sizes[0], sizes[1], scale, {holes, palette.view()});
    REQUIRE(std::array{field->columns(), field->rows()} == (field ? sizes : std::array{0, 0}));
    REQUIRE(std::ssize(field->heights()) == field->columns() * field->rows() &&
            (field->spacing().x == scale.x || !field));
    return accept_level(session, field);
}

template <int D>
Shape<D> accept_compound(Session<D>& session, const Result<Compound<D>>& result) {
    const Compound<D>& compound = *result;
    REQUIRE(std::ssize(compound.parts()) == compound.part_count() &&
            (compound.identity() != nullptr) == result.has_value());
    for (int part = -1; part <= compound.part_count(); ++part)
        REQUIRE(compound.material_index(part) == 0 || compound.material_index(part) < std::ssize(compound.palette()));
    for (const CompoundPart<D>& part : compound.parts()) REQUIRE_SOUND(part.pose);
    return accept(session, result, compound);
}

template <int D>
Shape<D> draw_compound(Session<D>& session, std::size_t count) {
    std::vector<CompoundPart<D>> parts(size_for(session.input, count / 3 + 1));
    for (CompoundPart<D>& part : parts)
        part = {session.input.turns_hostile() ? ShapeCalls<D>::level(session, 4) : ShapeCalls<D>::convex(session),
                session.values.offset()};
    const Palette<D> palette(session, count / 3 + 1);
    return accept_compound(session, Compound<D>::from_parts(parts, {palette.view()}));
}

Shape2 draw_decomposition(Session<2>& session, std::size_t count) {
    std::vector<Vec2> points = draw_points(session, size_for(session.input, count), 2);
    // Sorted by angle they make a star. Otherwise the outline crosses itself.
    if (is_sound(points) && !session.input.one_in(4))
        std::ranges::stable_sort(points, {}, [](const Vec2& point) { return Rotation2{point.x, point.y}.angle(); });
    const std::vector<Vec2> hole = draw_points(session, 3, 0.2f);
    const std::array holes{std::span(hole)};
    return accept_compound(session, Compound2::from_outline(points, {std::span(holes).first(session.input.below(2))}));
}

Shape3 draw_decomposition(Session<3>& session, std::size_t count) {
    Input& input = session.input;
    // A decomposition takes as long as a hundred other calls.
    if (!input.one_in(4)) return draw_compound(session, count);
    const std::vector<Vec3> vertices = draw_points(session, count, 1);
    std::vector<std::uint32_t> indices(size_for(input, 3 * std::min<std::size_t>(count, 12)));
    const std::size_t limit = size_for(input, count - 1) + 1;
    for (std::uint32_t& index : indices) index = static_cast<std::uint32_t>(input.below(limit));
    const DecompositionOptions options{input.number(0.2f, 0.5f) * session.values.unit, input.integer(1, 4)};
    return accept_compound(session, Compound3::from_mesh(vertices, indices, options));
}

template <int D>
Shape<D> draw_grid(Session<D>& session, std::size_t count) {
    Input& input = session.input;
    GridCell<D> size{};
    std::size_t cell_count = 1;
    for (int& side : size) {
        const int own = 1 + static_cast<int>(input.below(std::min<std::size_t>(count, D == 2 ? 20 : 5)));
        cell_count *= static_cast<std::size_t>(own);
        side = input.integer(own, own);
    }
    std::vector<std::uint8_t> cells(size_for(input, cell_count));
    for (std::uint8_t& cell : cells) cell = static_cast<std::uint8_t>(input.below(3));
    const Palette<D> palette(session, 0);
    const Result<Grid<D>> grid = Grid<D>::from_cells(size, cells, session.values.size(), {palette.materials});
    REQUIRE(grid->size() == (grid ? size : GridCell<D>{}) && (grid->cell_size() > 0) == grid.has_value());
    REQUIRE(!grid || (grid->palette().size() == palette.materials.size() && grid->identity() != nullptr));
    for (int part = -1; part <= std::ssize(cells); ++part) {
        const std::uint8_t value = grid->cell(grid->cell_of_part(part));
        REQUIRE(!grid || part < 0 || part == std::ssize(cells) || value == cells[static_cast<std::size_t>(part)]);
    }
    return accept(session, grid, *grid);
}

}  // namespace

template <int D>
Shape<D> ShapeCalls<D>::convex(Session<D>& session) {
    Values<D>& values = session.values;
    const std::size_t kind = session.input.below(D == 2 ? 5 : 8);
    if (kind == 0) return Ball<D>{values.size()};
    if (kind == 1) return Capsule<D>{values.vector(0.5f), values.vector(0.5f), values.size() / 2};
    if (kind == 2) return Box<D>{values.numbers(0.1f, 1) * values.unit, values.zero_or(0.1f) * values.unit};
    if (kind == 4) return TaperedCapsule<D>{values.size(), values.size(), values.size()};
    if constexpr (D == 3) {
        if (kind == 5) return Cylinder{values.size(), values.size()};
        if (kind == 6) return Cone{values.size(), values.size()};
        if (kind == 7) return TaperedCylinder{values.size(), values.zero_or(1) * values.unit, values.size()};
    }
    return hull(session, 7);
}

template <int D>
Shape<D> ShapeCalls<D>::hull(Session<D>& session, std::size_t count) {
    const std::vector<Vec<D>> points = draw_points(session, size_for(session.input, count), 1);
    const Result<Hull<D>> hull = Hull<D>::from_points(points);
    const std::span<const Vec<D>> vertices = hull->vertices();
    REQUIRE(std::ssize(vertices) <= Hull<D>::max_vertices);
    // Those of a plate lie on both sides of its points.
    for (const Vec<D>& vertex : vertices) {
        const auto gap = [&](const Vec<D>& point) { return distance(point, vertex); };
        REQUIRE(gap(std::ranges::min(points, {}, gap)) <=
                gap(std::ranges::max(points, {}, gap)) / 8 + 1e-5f * length(vertex));
    }

    for (int face = -1; face <= hull->face_count(); ++face) {
        REQUIRE((hull->face(face).size() >= D) == (face >= 0 && face < hull->face_count()));
        for (const std::uint32_t corner : hull->face(face)) REQUIRE(corner < vertices.size());
    }
    // Unless it was simplified, it reaches as far as the points do. Bumps of a fiftieth of its thickness are dropped,
    // which at the sharp rim of a very thin plate is a few hundredths of its width.
    for (int axis = 0; hull && axis < D && count < Hull<D>::max_vertices / 2; ++axis) {
        const auto along = [&](const Vec<D>& point) { return point[axis]; };
        const float size = length(std::ranges::max(points, {}, [](const Vec<D>& point) { return length(point); }));
        REQUIRE(along(std::ranges::max(points, {}, along)) - along(std::ranges::max(vertices, {}, along)) < size / 20);
    }
    if (!session.input.one_in(3)) return accept(session, hull, *hull);
    Vec<D> factors = session.values.numbers(0.5f, 2);
    if (session.input.flag()) factors.x *= -1;
    const float radius = session.values.zero_or(0.3f) * session.values.unit;
    const Hull<D> instance = hull->scaled(factors).rounded(radius);
    REQUIRE(instance.unscaled().vertices().data() == vertices.data());
    REQUIRE((instance.scale() == factors && instance.rounding() == radius) || !session.input.is_tame());
    return accept(session, hull, instance);
}

template <int D>
Shape<D> ShapeCalls<D>::composite(Session<D>& session, std::size_t count) {
    const std::size_t kind = session.input.below(3);
    if (kind == 0) return draw_compound(session, count);
    return kind == 1 ? draw_grid(session, count) : draw_decomposition(session, count);
}

template <int D>
Shape<D> ShapeCalls<D>::level(Session<D>& session, std::size_t count) {
    if constexpr (D == 2) {
        return draw_chain(session, count);
    } else {
        return session.input.flag() ? draw_mesh(session, count) : draw_height_field(session, count);
    }
}

template struct ShapeCalls<2>;
template struct ShapeCalls<3>;

}  // namespace strobe::fuzz
