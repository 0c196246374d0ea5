#include "persist/shape_numbers.hpp"

#include "persist/format/numbers.hpp"
#include "shapes/kinds/adjusted.hpp"

namespace strobe::detail {
namespace {

template <class Public>
concept Scalable = requires(const Public& shape) {
    shape.scaled(shape.scale());
};

template <class Public>
concept Plain = std::is_aggregate_v<Public> && !Scalable<Public>;

template <class Public>
Public without_scale(const Public& shape) {
    if constexpr (Scalable<Public>) {
        return shape.unscaled();
    } else {
        return shape;
    }
}

}  // namespace

template <int D>
ShapeNumbers numbers_of(const Shape<D>& shape) {
    ShapeNumbers saved{shape.kind()};
    std::size_t count = 0;
    const auto add = [&](float number) { saved.numbers[count++] = number; };
    ShapeAccess::visit(shape, [&]<class Public>(const Public& given) {
        if constexpr (std::is_same_v<Public, Hull<D>>) {
            if (!is_adjusted(given)) return;
            for_each_number(given.scale(), add);
            add(given.rounding());
        } else if constexpr (Plain<Public>) {
            static_assert(sizeof(Public) <= sizeof(saved.numbers));
            for_each_number(given, add);
        } else if constexpr (Scalable<Public>) {
            for_each_number(given.scale(), add);
        }
    });
    return saved;
}

template <int D>
std::optional<Shape<D>> shape_from(const ShapeNumbers& numbers, const Shape<D>* built) {
    if (built != nullptr && built->kind() != numbers.kind) return std::nullopt;
    std::optional<Shape<D>> shape;
    std::size_t count = 0;
    const auto take = [&](float& number) { number = numbers.numbers[count++]; };
    ShapeAccess::for_each_default<D>([&]<class Public>(Public made) {
        if (Shape<D>(made).kind() != numbers.kind) return;
        if (built != nullptr) made = without_scale(*built->template get_if<Public>());
        if constexpr (Plain<Public>) {
            for_each_number_to_set(made, take);
        } else if constexpr (Scalable<Public>) {
            Vec<D> scale;
            for_each_number_to_set(scale, take);
            if constexpr (std::is_same_v<Public, Hull<D>>) {
                if (scale != Vec<D>{}) made = made.scaled(scale).rounded(numbers.numbers[count]);
            } else {
                made = made.scaled(scale);
            }
        }
        shape = made;
    });
    return shape;
}

template <int D>
Shape<D> as_built(const Shape<D>& shape) {
    return ShapeAccess::visit(shape, [](const auto& given) { return Shape<D>(without_scale(given)); });
}

template ShapeNumbers numbers_of(const Shape<2>&);
template ShapeNumbers numbers_of(const Shape<3>&);
template std::optional<Shape<2>> shape_from(const ShapeNumbers&, const Shape<2>*);
template std::optional<Shape<3>> shape_from(const ShapeNumbers&, const Shape<3>*);
template Shape<2> as_built(const Shape<2>&);
template Shape<3> as_built(const Shape<3>&);

}  // namespace strobe::detail
