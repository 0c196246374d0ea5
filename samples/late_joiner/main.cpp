// A player joins a match that is under way, and from then on needs only the inputs. A pipe stands in for the network:
//
//     strobe-late-joiner host | strobe-late-joiner join

#include <strobe/strobe.hpp>

#include <cstdint>
#include <iostream>
#include <string_view>
#include <vector>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#endif

using namespace strobe;

namespace {

/// Both players have the level on their disks, so it need not be sent.
HeightField load_bowl() {
    constexpr int side = 41;
    std::vector<float> heights;
    for (int z = -side / 2; z <= side / 2; ++z) {
        for (int x = -side / 2; x <= side / 2; ++x) heights.push_back(static_cast<float>(x * x + z * z) / 80);
    }
    return *HeightField::from_heights(heights, side, side, {1, 1, 1});
}

/// The game's rules. The input is where the player drops a crate, in decimetres.
void play_frame(World3& world, int input) {
    if (world.stats().step_number % 10 == 0)
        world.create_collider(world.create_body({.position = {static_cast<float>(input) / 10, 8, 0}}),
                              Box3{{0.5f, 0.5f, 0.5f}});
    world.step(1.0f / 60);
}

int host(const HeightField& bowl, const ShapeLibrary3& level) {
    World3 world;
    world.create_collider(world.create_body({.type = BodyType::Static, .position = {-20, 0, -20}}), bowl);
    for (int frame = 0; frame < 600; ++frame) {
        if (frame == 300) {  // Here the other player asks to join.
            Snapshot3 snapshot;
            world.save(snapshot);
            const std::vector<std::byte> bytes = snapshot.to_bytes({.known_shapes = &level});
            std::cout << bytes.size() << '\n';
            std::cout.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        }
        const int input = frame * 37 % 161 - 80;
        play_frame(world, input);
        if (frame >= 300) std::cout << input << ' ' << world.state_hash() << '\n';
    }
    return 0;
}

int fail(std::string_view reason) {
    std::cerr << "Cannot join: " << reason << '\n';
    return 1;
}

int join(const ShapeLibrary3& level) {
    constexpr std::size_t largest_message = 16'000'000;
    std::size_t size = 0;
    if (!(std::cin >> size) || size > largest_message) return fail("the host sent no world");
    std::vector<std::byte> bytes(size);
    std::cin.ignore().read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    const Result<Snapshot3> snapshot = Snapshot3::from_bytes(bytes, {.known_shapes = &level});
    if (!snapshot) return fail(snapshot.error().message);

    World3 world;
    world.restore(*snapshot);
    std::cout << "Joined at step " << snapshot->step_number() << ", from " << size << " bytes.\n";
    int input = 0;
    for (std::uint64_t hosts_hash = 0; std::cin >> input >> hosts_hash;) {
        play_frame(world, input);
        if (world.state_hash() != hosts_hash) return fail("the two worlds differ");
    }
    std::cout << "Caught up to step " << world.stats().step_number << ", bit for bit.\n";
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
#if defined(_WIN32)
    for (const int stream : {0, 1}) _setmode(stream, _O_BINARY);
#endif
    const HeightField bowl = load_bowl();
    ShapeLibrary3 level;
    level.add(bowl);
    const std::string_view role = argc == 2 ? argv[1] : "";
    if (role == "host") return host(bowl, level);
    if (role == "join") return join(level);
    std::cerr << "Usage: strobe-late-joiner host | strobe-late-joiner join\n";
    return 2;
}
