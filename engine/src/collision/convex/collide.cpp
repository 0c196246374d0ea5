#include "collision/convex/collide.hpp"

#include "collision/convex/convex_pair.hpp"
#include "collision/convex/pair_table.hpp"

namespace strobe::detail {
namespace {

template <int D>
struct PairRoutine {
    Manifold<D> (*collide)(const Geometry<D>&, const Geometry<D>&, const PairContext<D>&) = nullptr;
    bool is_reversed = false;  ///< It takes the second shape first.
};

template <int D, class A, class B>
concept HasFastPair = requires(const A a, const B b, const PairContext<D> pair) {
    fast_pair(a, b, pair);
};

template <int D, class A, class B>
Manifold<D> collide_fast(const Geometry<D>& a, const Geometry<D>& b, const PairContext<D>& pair) {
    return fast_pair(A::of(a), B::of(b), pair);
}

template <int D>
Manifold<D> collide_generic(const Geometry<D>& a, const Geometry<D>& b, const PairContext<D>& pair) {
    return collide_convex(a, b, pair.b_in_a, pair.margins);
}

template <int D, class A, class B>
constexpr PairRoutine<D> routine_for() {
    if constexpr (HasFastPair<D, A, B>) {
        return {collide_fast<D, A, B>, false};
    } else if constexpr (HasFastPair<D, B, A>) {
        return {collide_fast<D, B, A>, true};
    } else {
        return {collide_generic<D>, false};
    }
}

template <int D, class... Kinds>
constexpr auto make_routines(KindList<Kinds...> /*kinds*/) {
    std::array<std::array<PairRoutine<D>, shape_names.size()>, shape_names.size()> table{};
    const auto fill_row = [&]<class A>(std::type_identity<A>) {
        auto& row = table[static_cast<std::size_t>(A::kind)];
        ((row[static_cast<std::size_t>(Kinds::kind)] = routine_for<D, A, Kinds>()), ...);
    };
    (fill_row(std::type_identity<Kinds>{}), ...);
    return table;
}

/// By the two `ShapeKind`s.
template <int D>
constexpr auto routines = make_routines<D>(ConvexKinds<D>{});

}  // namespace

template <int D>
Manifold<D> collide(const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a,
                    const Tolerances& tolerances, FeatureCache& cache) {
    STROBE_ASSERT(is_convex(a) && is_convex(b));
    const PairRoutine<D>& routine = routines<D>[static_cast<std::size_t>(a.kind)][static_cast<std::size_t>(b.kind)];
    const Placement<D> frame = Placement<D>::of(b_in_a);
    const Margins margins(tolerances);
    if (a.form == Form::Adjusted || b.form == Form::Adjusted) return collide_generic<D>(a, b, {frame, margins, cache});
    if (!routine.is_reversed) return routine.collide(a, b, {frame, margins, cache});
    Manifold<D> manifold = routine.collide(b, a, {frame.inverse(), margins, cache});
    swap_roles(manifold, frame);
    return manifold;
}

template Manifold<2> collide(const Geometry<2>&, const Geometry<2>&, const Transform<2>&, const Tolerances&,
                             FeatureCache&);
template Manifold<3> collide(const Geometry<3>&, const Geometry<3>&, const Transform<3>&, const Tolerances&,
                             FeatureCache&);

}  // namespace strobe::detail
