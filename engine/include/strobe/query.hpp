#pragma once

/// @file
/// What the queries of a `World` take and return.

#include <strobe/collider.hpp>
#include <strobe/id.hpp>
#include <strobe/math.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace strobe {

class Predicate;

namespace detail {
template <class T>
class OutputWriter;

template <class Function>
concept ColliderTest =
    !std::same_as<std::remove_cvref_t<Function>, Predicate> && std::is_invocable_r_v<bool, Function&, ColliderId>;

template <class Items, class T>
concept RoomFor = std::constructible_from<std::span<T>, Items&>;

/// Whether `function` is a null pointer, an empty `std::function` or the like.
template <class Function>
bool is_empty([[maybe_unused]] const Function& function) {
    if constexpr (std::is_pointer_v<Function> || requires { function.operator bool(); }) {
        return !function;
    } else {
        return false;
    }
}
}  // namespace detail

// The constraints leave copies and moves to their own constructors, which the check cannot see.
// NOLINTBEGIN(bugprone-forwarding-reference-overload)

/// A function `bool(ColliderId)`, which may read the world but not change it, and must not throw. It is copied, so a
/// filter may be kept and returned. Pass `std::ref(function)` to have it referred to.
class Predicate {
public:
    /// Accepts every collider, as does one made from an empty function.
    Predicate() = default;
    /// Allocates only if the function owns something, is mutable or is over six pointers in size. Copies of the
    /// predicate then share it.
    template <detail::ColliderTest Function>
    Predicate(Function&& function) {
        using Held = std::decay_t<Function>;
        if (detail::is_empty(function)) return;
        if constexpr (fits<Held>) {
            hold(Held(function));
        } else {
            auto owned = std::make_shared<Held>(std::forward<Function>(function));
            hold([held = owned.get()](ColliderId collider) -> bool { return (*held)(collider); });
            owned_ = std::move(owned);
        }
    }

    /// Whether there is a function.
    explicit operator bool() const { return call_ != nullptr; }
    /// The function's answer, or true if there is none.
    bool operator()(ColliderId collider) const { return call_ == nullptr || call_(storage_.data(), collider); }

private:
    using Storage = std::array<std::byte, 6 * sizeof(void*)>;

    template <class Function>
    static constexpr bool fits =
        sizeof(Function) <= sizeof(Storage) && std::alignment_of_v<Function> <= alignof(void*) &&
        std::is_trivially_copy_constructible_v<Function>&& std::is_trivially_destructible_v<
            Function>&& std::is_invocable_v<const Function&, ColliderId>;

    template <class Function>
    void hold(const Function& function) {
        ::new (static_cast<void*>(storage_.data())) Function(function);
        call_ = [](const void* held, ColliderId collider) -> bool {
            return (*static_cast<const Function*>(held))(collider);
        };
    }

    bool (*call_)(const void*, ColliderId) = nullptr;
    alignas(void*) Storage storage_{};
    std::shared_ptr<void> owned_;
};

/// Which colliders a query sees. By default, all of every enabled body but the sensors.
struct QueryFilter {
    /// Only colliders whose `Filter::category` shares a bit with this. With every bit set, all of them.
    std::uint64_t mask = ~std::uint64_t{0};
    /// Unless it is 0, only colliders whose `Filter::mask` shares a bit with this.
    std::uint64_t category = 0;
    std::int32_t group = 0;  ///< Overrules the two above, as `Filter::group` does.
    BodyId ignore{};         ///< A body to leave out. It may be null, but not stale.
    bool sensors = false;    ///< Whether sensors are seen too.
    /// Can reject a collider that passes the other tests. It is asked in any order, and maybe more than once.
    Predicate predicate{};
    /// What the query is for, such as "ai/sight". `World::query_costs` totals by it. It is copied where it is kept.
    std::string_view tag{};
};

/// Where the results of a query go. It is meant only as a parameter, and is made from one of three things:
/// - a span or array of `T`, which is filled from the front. The query ends when it is full.
/// - a `std::vector` of `T`, which is cleared and then takes every result.
/// - a function that takes each `const T&`, and may return false to end the query. It may read the world but not
///   change it, and must not throw. An empty one takes nothing.
template <class T>
class Output {
public:
    /// Fills a span or array.
    template <detail::RoomFor<T> Items>
    Output(Items&& items) : items_(items) {}
    /// Replaces what a vector holds.
    template <class Allocator>
    Output(std::vector<T, Allocator>& items)
        : function_(&items), call_([](const void* address, const T& item) -> bool {
              const_cast<std::vector<T, Allocator>*>(static_cast<const std::vector<T, Allocator>*>(address))
                  ->push_back(item);
              return true;
          }) {
        items.clear();
    }
    /// Calls a function.
    template <std::invocable<const T&> Function>
    Output(Function&& function)
        : function_(std::addressof(function)), call_([](const void* address, const T& item) -> bool {
              using Target = std::remove_reference_t<Function>;
              Target& target = *const_cast<Target*>(static_cast<const Target*>(address));
              if constexpr (std::is_void_v<std::invoke_result_t<Function&, const T&>>) {
                  target(item);
                  return true;
              } else {
                  return target(item);
              }
          }) {
        if (detail::is_empty(function)) call_ = nullptr;
    }

private:
    template <class>
    friend class detail::OutputWriter;

    std::span<T> items_;
    const void* function_ = nullptr;
    bool (*call_)(const void*, const T&) = nullptr;
};

// NOLINTEND(bugprone-forwarding-reference-overload)

/// The points from `origin` to `origin + translation`.
template <int D>
struct Ray {
    Position<D> origin{};  ///< Where it starts.
    Vec<D> translation{};  ///< In metres.
};

using Ray2 = Ray<2>;
using Ray3 = Ray<3>;

/// Where a ray or a moving shape meets a collider.
template <int D>
struct Hit {
    BodyId body{};          ///< That carries the collider.
    ColliderId collider{};  ///< What was found.
    Position<D> point{};    ///< On the collider's surface.
    Vec<D> normal{};        ///< Out of the collider, and of unit length.
    float fraction = 0;     ///< The share of the translation that is free, from 0 to 1.
    /// For a shape that starts overlapping the collider, the metres along `normal` that would free it. Else 0.
    float depth = 0;
    int part = 0;                 ///< A level shape's segment or triangle, a compound's part or a grid's cell. Else 0.
    Material<D> material{};       ///< Of that part.
    std::uint64_t user_data = 0;  ///< The collider's.

    friend constexpr bool operator==(const Hit&, const Hit&) = default;
};

using Hit2 = Hit<2>;
using Hit3 = Hit<3>;

/// A collider that a point, box or shape overlaps.
template <int D>
struct Overlap {
    BodyId body{};                ///< That carries the collider.
    ColliderId collider{};        ///< What was found.
    int part = 0;                 ///< As in `Hit`: one of those that are overlapped.
    Material<D> material{};       ///< Of that part.
    std::uint64_t user_data = 0;  ///< The collider's.

    friend constexpr bool operator==(const Overlap&, const Overlap&) = default;
};

using Overlap2 = Overlap<2>;
using Overlap3 = Overlap<3>;

/// Where a shape is inside a collider.
template <int D>
struct Penetration {
    BodyId body{};                ///< That carries the collider.
    ColliderId collider{};        ///< What was found.
    Position<D> point{};          ///< On the collider's surface, where the shape is deepest.
    Vec<D> normal{};              ///< Out of the collider, and of unit length.
    float depth = 0;              ///< The metres along `normal` that would free the shape.
    int part = 0;                 ///< As in `Hit`.
    Material<D> material{};       ///< Of that part.
    std::uint64_t user_data = 0;  ///< The collider's.

    friend constexpr bool operator==(const Penetration&, const Penetration&) = default;
};

using Penetration2 = Penetration<2>;
using Penetration3 = Penetration<3>;

/// The point of a collider that is nearest to a given one.
template <int D>
struct ClosestPoint {
    BodyId body{};                ///< That carries the collider.
    ColliderId collider{};        ///< What was found.
    Position<D> point{};          ///< The given point itself, if that is inside.
    Vec<D> normal{};              ///< Towards the given point, and of unit length. Zero if `distance` is.
    float distance = 0;           ///< In metres. 0 inside.
    int part = 0;                 ///< As in `Hit`.
    Material<D> material{};       ///< Of that part.
    std::uint64_t user_data = 0;  ///< The collider's.

    friend constexpr bool operator==(const ClosestPoint&, const ClosestPoint&) = default;
};

using ClosestPoint2 = ClosestPoint<2>;
using ClosestPoint3 = ClosestPoint<3>;

/// A blast. It pushes each dynamic body at its nearest point, straight away from `position`, and in proportion to the
/// size of the body's outline seen from that direction. How the body is cut into colliders does not matter.
template <int D>
struct ExplosionDef {
    Position<D> position{};  ///< Of its centre.
    float radius = 1;        ///< In metres. Bodies this near get the full impulse. Not negative.
    float falloff = 0;       ///< The metres beyond `radius` over which it fades steadily to nothing. Not negative.
    /// In N s per square metre of outline, or per metre in 2D. A negative one pulls.
    float impulse_per_area = 0;
    QueryFilter filter{};  ///< Which colliders it pushes.
    /// Whether the static and kinematic colliders that `filter` admits give shelter. A body then gets the share of its
    /// outline that can be seen from `position`. Characters and one-way platforms give none.
    bool walls_shelter = false;
};

using ExplosionDef2 = ExplosionDef<2>;
using ExplosionDef3 = ExplosionDef<3>;

}  // namespace strobe
