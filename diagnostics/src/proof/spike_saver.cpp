#include <strobe/diagnostics/spike_saver.hpp>

#include "spike_folder.hpp"

#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

namespace strobe::diagnostics {

class SpikeSaver::Writer {
public:
    explicit Writer(SpikeSaverDef def) : def_(std::move(def)) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() {
        if (thread_.joinable()) thread_.join();
    }

    template <int D>
    bool save(const World<D>& world, const Spike& spike) {
        if (!world.is_recording() || is_made_by_recording(spike) || waiting_count() >= most_waiting) return false;
        const Recording<D> recording = world.recording().with_mark(mark_of(spike));
        if (!recording.position_of(spike.step_number)) return false;
        add({spike.step_number, [recording] { return recording.to_bytes(); }});
        return true;
    }

    [[nodiscard]] std::size_t waiting_count() const {
        const std::lock_guard lock(mutex_);
        return jobs_.size();
    }
    void wait() const {
        std::unique_lock lock(mutex_);
        emptied_.wait(lock, [&] { return jobs_.empty(); });
    }
    [[nodiscard]] std::optional<SavedSpike> latest() const {
        const std::lock_guard lock(mutex_);
        return latest_;
    }

private:
    static constexpr std::size_t most_waiting = 2;  // Each keeps its recording's memory.

    struct Job {
        std::int64_t step_number;
        std::function<std::vector<std::byte>()> to_bytes;
    };

    static bool is_made_by_recording(const Spike& spike) {
        if (spike.slow_index >= spike.steps.size()) return false;
        const Duration recording = spike.steps[spike.slow_index].stats.snapshots.recording;
        return 2 * recording > spike.time && spike.time - recording <= spike.limit;
    }

    /// A thread lasts as long as there are jobs. A job stays in the queue until it is done.
    void add(Job job) {
        {
            const std::lock_guard lock(mutex_);
            jobs_.push_back(std::move(job));
            if (jobs_.size() > 1) return;
        }
#if defined(__EMSCRIPTEN__)
        write_all();  // A page has one thread.
#else
        if (thread_.joinable()) thread_.join();
        thread_ = std::thread([this] { write_all(); });
#endif
    }

    void write_all() {
        for (std::unique_lock lock(mutex_); !jobs_.empty(); jobs_.pop_front()) {
            Job& job = jobs_.front();
            lock.unlock();
            // The recording is freed here too, outside the lock that the game may be waiting for.
            const SavedSpike saved = add_to_folder(def_, job.step_number, std::exchange(job.to_bytes, {})());
            if (def_.on_saved) {
                def_.on_saved(saved);
            } else if (saved.error.code != ErrorCode::None) {
                std::fprintf(stderr, "strobe: %s\n", saved.error.message.c_str());
            }
            lock.lock();
            latest_ = saved;
            emptied_.notify_all();
        }
    }

    const SpikeSaverDef def_;
    mutable std::mutex mutex_;
    mutable std::condition_variable emptied_;
    std::deque<Job> jobs_;
    std::optional<SavedSpike> latest_;
    std::thread thread_;
};

SpikeSaver::SpikeSaver(const SpikeSaverDef& def) : writer_(std::make_unique<Writer>(def)) {}

SpikeSaver::~SpikeSaver() = default;

bool SpikeSaver::save(const World2& world, const Spike& spike) {
    return writer_->save(world, spike);
}

bool SpikeSaver::save(const World3& world, const Spike& spike) {
    return writer_->save(world, spike);
}

bool SpikeSaver::is_busy() const {
    return writer_->waiting_count() > 0;
}

void SpikeSaver::wait() const {
    writer_->wait();
}

std::optional<SavedSpike> SpikeSaver::latest() const {
    return writer_->latest();
}

}  // namespace strobe::diagnostics
