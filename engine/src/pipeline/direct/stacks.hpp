#pragma once

#include <optional>
#include <span>

#include "pipeline/direct/deep_piles.hpp"
#include "pipeline/direct/heavy_loads.hpp"

namespace strobe::detail {

/// Finds the stacks that are tall and narrow enough to buckle on soft contacts. A lone column is held in the direct
/// solve. Anything wider would be slow to factor, and goes to `DeepPiles`.
template <int D>
class Stacks {
public:
    Stacks(const DirectTables<D>& tables, const Mechanisms<D>& mechanisms, const ContactLoads<D>& loads,
           const HeavyLoads<D>& heavy_loads, Memory& memory)
        : tables_(tables),
          mechanisms_(mechanisms),
          loads_(loads),
          heavy_loads_(heavy_loads),
          deep_piles_(tables, loads, memory),
          candidates_(memory),
          members_(memory),
          reached_(memory),
          checked_(memory) {}

    /// `released` are the bodies whose hold has just run out.
    void update(Workers& workers, std::span<const Index> awake_bodies, std::span<const Index> released, float dt);

private:
    struct Candidate {
        Index body;
        Index main_pair;  ///< Its most loaded contact.
        float load;
        bool was_standing;
    };
    struct Member {
        Index body;
        float side;  ///< 1 if it is ahead of the first along the stack's axis, -1 if behind, and 0 for the first.
    };
    struct Stack {
        Vector<D> axis;
        Index layers = 1;
        std::array<Index, 2> widths{};  ///< Of the next layer on each side.
        int leaning = 0;                ///< Loaded contacts that are no part of it.
        bool is_flanked = false;        ///< Other stacks stand close beside it.
        bool is_pile = false;

        void add_leaning() { is_pile = ++leaning > tuning::most_leaning || is_pile; }
    };

    void probe(Workers& workers, std::span<const Index> awake_bodies);
    /// None if its own contacts show that it is in no stack that could buckle. It changes nothing. One that
    /// `was_standing` is looked after until it has fallen.
    [[nodiscard]] std::optional<Candidate> candidate_for(Index body, bool was_standing) const;
    void check(const Candidate& candidate);
    /// Of contacts with the body's size, under so many of its weights.
    [[nodiscard]] float buckling(Index body, float weights) const;
    /// Fills `members_`, layer by layer in both directions.
    Stack trace(Index first, const Vector<D>& axis);
    void extend(Stack& stack, const Member& from, Index pair, Index other);
    void extend_by_joint(Stack& stack, const Member& from, Index other);
    /// `cosine` tells on which side of the first it is.
    void add_member(Stack& stack, Index body, float cosine);

    /// Whether the stack in `members_` is neither tumbling nor past its tipping point.
    [[nodiscard]] bool is_standing(const Stack& stack) const;
    [[nodiscard]] bool is_steady(const Vector<D>& axis) const;
    /// The mean mass in `members_` over the least. Its weakest contact is that much softer for the load.
    [[nodiscard]] float unevenness() const;

    DirectTables<D> tables_;
    const Mechanisms<D>& mechanisms_;
    const ContactLoads<D>& loads_;
    const HeavyLoads<D>& heavy_loads_;
    DeepPiles<D> deep_piles_;
    BlockOutput<Candidate> candidates_;
    Array<Member> members_;
    Marks reached_;  ///< By the present search.
    Marks checked_;  ///< In this step.
};

}  // namespace strobe::detail
