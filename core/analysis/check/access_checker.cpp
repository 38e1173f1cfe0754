#include "core/analysis/check/access_checker.h"

#include <algorithm>

namespace lanescope {
namespace {

bool isConstPointer(const ProgramMap& program, const Pass& pass, const Object& object) {
    const auto kernel = std::find_if(program.kernels.begin(), program.kernels.end(),
                                     [&](const KernelSignature& signature) { return signature.name == pass.kernel; });
    return object.space == Space::Constant ||
           (object.kind == Object::Kind::Argument && kernel != program.kernels.end() &&
            kernel->parameters[object.parameter].readOnly);
}

std::uint64_t atomicValue(const std::uint32_t* words, std::uint32_t bytes) {
    return words[0] | (bytes > 4 ? std::uint64_t{words[1]} << 32 : 0);
}

} // namespace

AccessChecker::AccessChecker(PassState& state, const Pass& pass, const Bindings& bindings,
                             const Table<BufferIndex, CheckedBuffer>& buffers)
    : m_state(state), m_bindings(bindings), m_groupSize(pass.range.groupSize()), m_targets(bindings.size()) {
    for (ObjectId object; object < bindings.endKey(); ++object) {
        const Binding& binding = bindings[object];
        const Space space = state.program.objects[object].space;
        Target& target = m_targets[object];
        target.bytes = binding.bytes;
        target.readOnly = space == Space::Constant || (binding.buffer && buffers[*binding.buffer].readOnly);
        target.writeOnly = binding.buffer && buffers[*binding.buffer].writeOnly;
        if (space == Space::Private || binding.bytes == 0) {
            continue;
        }
        if (binding.storage == object) {
            m_memories.push_back(std::make_unique<SharedMemory>(state.program, state.clock, state.suspicions,
                                                                describe(object, pass, buffers)));
        }
        if (binding.buffer && binding.storage == object) {
            state.consequences.inherit(object, buffers[*binding.buffer].spoiled);
        }
        target.shared = binding.storage == object ? m_memories.back().get() : m_targets[binding.storage].shared;
    }
}

SharedMemory::Description AccessChecker::describe(ObjectId object, const Pass& pass,
                                                  const Table<BufferIndex, CheckedBuffer>& buffers) const {
    const Binding& binding = m_bindings[object];
    if (m_state.program.objects[object].space == Space::Local) {
        return {object, FencedLocal, binding.bytes, false, ByteBits(binding.bytes)};
    }

    bool constant = true;
    for (ObjectId name; name < m_bindings.endKey(); ++name) {
        constant &=
            m_bindings[name].storage != object || isConstPointer(m_state.program, pass, m_state.program.objects[name]);
    }
    if (!binding.buffer) {
        return {object, FencedGlobal, binding.bytes, constant};
    }
    const CheckedBuffer& buffer = buffers[*binding.buffer];
    return {object, FencedGlobal, binding.bytes, constant, buffer.written, buffer.contents.value_or(Array())};
}

void AccessChecker::accessSlowly(RawEvent event, Stamp stamp) {
    const Site& site = m_state.program.sites[event.site()];
    Target& target = m_targets[event.header().object()];
    Access access = accessOf(event, site.type.bytes, stamp);
    if (target.shared == nullptr) {
        return accessPrivate(target, access, site);
    }
    checkPermission(target, access, site);
    if (site.asynchronous && !m_copies.empty()) {
        access.stamp.time = Stamp::inFlight;
        access.stamp.who |= Stamp::byCopy;
        m_copies.back().accesses.push_back(access);
    }
    if (site.kind == SiteKind::Store) {
        target.shared->store(access, event.accessValues());
    } else {
        target.shared->load(access, [&] { return meetUnset(access); });
    }
}

void AccessChecker::checkPermission(const Target& target, const Access& access, const Site& site) {
    if (target.readOnly && writesMemory(site)) {
        m_state.reporter.readOnlyWrite(witnessOf(access.stamp, m_state.clock, access.object, access.offset));
    }
    if (target.writeOnly && readsMemory(site)) {
        m_state.reporter.writeOnlyRead(witnessOf(access.stamp, m_state.clock, access.object, access.offset));
    }
}

void AccessChecker::accessPrivate(Target& target, const Access& access, const Site& site) {
    const std::size_t start = access.stamp.item().value * target.bytes;
    if (site.kind != SiteKind::Load) {
        return target.written.set(start + access.offset, access.bytes);
    }
    if (target.written.all(start + access.offset, access.bytes)) {
        return;
    }
    if (meetUnset(access)) {
        const std::size_t unset = target.written.firstUnset(start + access.offset, site.type).value_or(start);
        // No divergence could explain it, so it need not wait among the suspicions.
        m_state.reporter.unsetRead(m_state.clock.groupAt(access.stamp.time),
                                   {access.stamp, access.object, static_cast<std::uint32_t>(unset - start)});
        // Only the first read of a cell is reported, and the later ones give an undefined value still.
        target.written.set(start + access.offset, access.bytes);
        m_state.consequences.spoilBytes(access);
    }
}

bool AccessChecker::meetUnset(const Access& load) {
    const Site& site = m_state.program.sites[load.stamp.siteId()];
    Target& target = m_targets[load.object];
    const bool isPrivate = target.shared == nullptr;
    const ByteBits& written = isPrivate ? target.written : target.shared->written();
    const std::size_t start = (isPrivate ? load.stamp.item().value * target.bytes : 0) + load.offset;
    if (!written.firstUnset(start, site.type)) {
        return false;
    }
    if (!isPrivate && m_sawAtomic && target.shared->space() == FencedGlobal) {
        return true;
    }
    const Witness reader{m_state.clock.groupAt(m_state.clock.now()), load.stamp.item(), load.stamp.siteId()};
    const bool isConsequence = (isPrivate || !m_sawAtomic) && m_state.consequences.explains(reader);
    // Shared memory with nothing set may be about to be written in a race, which only SharedMemory can tell.
    const bool hasParts = site.type.lanes > 1 || site.type.shape == ValueType::Shape::Record;
    const bool mayBeCarried =
        m_state.carried.isLane(reader.site) || (hasParts && (isPrivate || written.any(start, load.bytes)));
    if (mayBeCarried && !isConsequence && !site.asynchronous) {
        m_state.carried.carryUnset(load, written.unsetNumbers(start, site.type));
        return false;
    }
    m_state.consequences.spoil(reader.item, reader.site);
    return !isConsequence;
}

void AccessChecker::follow(RawEvent event, SiteKind kind, Stamp stamp) {
    if (m_state.carried.any()) {
        m_state.carried.follow(event, stamp);
    }
    if (m_state.consequences.any() && isAccess(kind) && event.fault() == logformat::Fault::None) {
        const std::uint32_t bytes = m_state.program.sites[event.site()].type.bytes;
        targetOf(event, bytes);
        m_state.consequences.follow(accessOf(event, bytes, stamp));
    }
}

/// A used lane or field was unset only if no write races with its read.
void AccessChecker::keepUsedReads() {
    const std::vector<UnsetRead> reads = m_state.carried.takeUsedReads();
    if (reads.empty()) {
        return;
    }
    std::set<std::uint16_t> racing;
    for (const Conflict& conflict : m_state.suspicions.conflicts) {
        racing.insert({conflict.earlier.site, conflict.later.site});
    }
    std::ranges::copy_if(reads, std::back_inserter(m_state.suspicions.unsetReads),
                         [&](const UnsetRead& read) { return !racing.contains(read.stamp.site); });
}

void AccessChecker::atomic(RawEvent event, std::uint32_t bytes, Stamp stamp) {
    const Site& site = m_state.program.sites[event.site()];
    const Target& target = targetOf(event, bytes);
    if (target.shared == nullptr) {
        return accessSlowly(event, stamp);
    }
    const bool isFollowed = m_state.sync.followsAtomics();
    if (isFollowed) {
        stamp.time = m_state.clock.tick();
    }
    const Access access = accessOf(event, bytes, stamp);
    checkPermission(target, access, site);
    m_sawAtomic = true;
    if (readsMemory(site) && !target.shared->written().all(access.offset, bytes)) [[unlikely]] {
        m_state.consequences.spoil(stamp.item(), stamp.siteId());
    }
    const std::uint32_t* values = event.accessValues();
    const std::size_t words = wordsFor(bytes);
    const bool failed = site.atomic == AtomicOperation::CompareExchange && values[2 * words] == 0;
    target.shared->atomic(access, writesMemory(site) && !failed);

    if (isFollowed) {
        const std::uint64_t storage = m_bindings[access.object].storage.value;
        const std::uint64_t owner = target.shared->space() == FencedLocal ? m_state.clock.groupStart() : 0;
        const std::uint64_t before = atomicValue(values, bytes);
        m_state.sync.addAtomic({.cell = {(owner << 32) + storage, access.offset},
                                .before = before,
                                .after = atomicValue(values + words, bytes),
                                .stamp = stamp,
                                .space = target.shared->space(),
                                .order = failed ? site.failureOrder : site.order,
                                .mayBeFirst = target.shared->plainValueAt(access) == before});
        m_state.clock.tick();
    }
}

void AccessChecker::declare(RawEvent event, Stamp stamp) {
    if (event.header().object() >= m_targets.endKey()) {
        throwDamagedLog();
    }
    Target& target = m_targets[event.header().object()];
    if (!target.written.tracks()) {
        target.written = ByteBits(target.bytes * m_groupSize);
    }
    target.written.clear(stamp.item().value * target.bytes, target.bytes);
}

void AccessChecker::startCopy(Stamp stamp, std::uint32_t eventBit) {
    m_copies.push_back({stamp, eventBit});
    m_hasCopies = true;
}

void AccessChecker::awaitCopies(std::uint32_t eventBits) {
    const auto isAwaited = [&](const Copy& copy) { return (copy.eventBit & eventBits) != 0; };
    for (Copy& copy : m_copies) {
        if (isAwaited(copy)) {
            land(copy);
        }
    }
    std::erase_if(m_copies, isAwaited);
    m_hasCopies = !m_copies.empty();
}

void AccessChecker::land(Copy& copy) {
    for (const Access& access : copy.accesses) {
        m_targets[access.object].shared->land(access);
    }
}

void AccessChecker::endGroup(bool ranToEnd) {
    for (Copy& copy : std::exchange(m_copies, {})) {
        if (ranToEnd) {
            m_state.reporter.unawaitedCopy(witnessOf(copy.start, m_state.clock));
        }
        land(copy);
    }
    m_hasCopies = m_sawAtomic = false;
    keepUsedReads();
    for (const auto& memory : m_memories) {
        if (memory->space() == FencedLocal && (memory->wasRead() || memory->wasWritten())) {
            memory->flushUnsetReads();
            memory->forgetValues();
        }
    }
}

SharedMemory* AccessChecker::memoryOf(BufferIndex buffer) const {
    const auto object = objectOf(m_bindings, buffer);
    return object ? m_targets[*object].shared : nullptr;
}

std::vector<SharedMemory*> AccessChecker::globalMemories() const {
    std::vector<SharedMemory*> memories;
    for (const auto& memory : m_memories) {
        if (memory->space() == FencedGlobal) {
            memories.push_back(memory.get());
        }
    }
    return memories;
}

} // namespace lanescope
