#pragma once

#include <strobe/shapes.hpp>

#include <memory>
#include <utility>

namespace strobe::detail {

/// The engine's way to the data behind a built shape.
struct ShapeAccess {
    /// Returns `use(alternative)`.
    template <int D, class Visit>
    static auto visit(const Shape<D>& shape, const Visit& use) {
        return std::visit(use, shape.shape_);
    }
    /// Calls `use` with a default one of each kind.
    template <int D, class Use>
    static void for_each_default(const Use& use) {
        [&]<class... Kinds>(std::variant<Kinds...>*) {
            (use(Kinds{}), ...);
        }(static_cast<typename Shape<D>::Variant*>(nullptr));
    }
    /// Null for an empty hull.
    template <int D>
    static const HullData<D>* data(const Hull<D>& hull) {
        return hull.data_.get();
    }
    template <int D>
    static const LevelData<D>* data(const LevelShape<D>& shape) {
        return shape.data_.get();
    }
    template <int D>
    static const CompoundData<D>* data(const Compound<D>& compound) {
        return compound.data_.get();
    }
    template <int D>
    static const GridData<D>* data(const Grid<D>& grid) {
        return grid.data_.get();
    }
    static void set_data(auto& shape, const auto& data) { shape.data_ = data; }
};

}  // namespace strobe::detail
