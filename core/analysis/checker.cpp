#include "core/analysis/checker.h"

#include "core/analysis/check/pass_checker.h"

#include <algorithm>
#include <set>

namespace lanescope {
namespace {

/// A copy of bytes that have no value leaves its target without one.
void markTransferred(const Transfer& transfer, Table<BufferIndex, CheckedBuffer>& buffers) {
    CheckedBuffer& target = buffers[transfer.target];
    const std::size_t offset = transfer.first * target.elementBytes;
    const std::size_t bytes = transfer.length * target.elementBytes;
    target.written.set(offset, bytes);
    if (transfer.source) {
        const CheckedBuffer& source = buffers[*transfer.source];
        const std::size_t from = transfer.sourceFirst * source.elementBytes;
        const bool hasGaps = !source.written.all(from, bytes);
        if (hasGaps && !target.written.tracks()) {
            target.written = ByteBits(target.bytes);
            target.written.set(0, target.bytes);
        }
        for (std::size_t byte = 0; hasGaps && byte < bytes; ++byte) {
            if (!source.written.all(from + byte, 1)) {
                target.written.clear(offset + byte, 1);
            }
        }
    }
    if (target.written.all(0, target.bytes)) {
        target.written = {};
    }
}

std::vector<Finding> findingsIn(const ProgramMap& program, const std::map<Tally::Key, Finding>& faults,
                                const RacePairs& races, const Overruns& overruns) {
    std::vector<Finding> findings;
    findings.reserve(faults.size());
    for (const auto& [key, finding] : faults) {
        findings.push_back(finding);
    }
    for (const Race& race : groupByCause(program, races)) {
        if (!overruns.explains(program, race)) {
            findings.push_back(describeRace(program, race));
        }
    }
    std::stable_sort(findings.begin(), findings.end(), [](const Finding& left, const Finding& right) {
        return std::tie(left.pass, left.locations) < std::tie(right.pass, right.locations);
    });
    overruns.join(program, findings);
    return findings;
}

} // namespace

struct Checker::Run {
    std::shared_ptr<const ProgramMap> program;
    Dependences dependences;
    Table<BufferIndex, CheckedBuffer> buffers;
    Tally tally;
    bool derailed = false;
    std::unique_ptr<PassChecker> pass;
};

Checker::Checker(std::shared_ptr<const ProgramMap> program, const Table<BufferIndex, Buffer>& buffers,
                 Dependences dependences)
    : m_run(std::make_unique<Run>()) {
    m_run->program = std::move(program);
    m_run->dependences = std::move(dependences);
    m_run->dependences.resize(m_run->program->sites.size());
    for (const Buffer& buffer : buffers) {
        const auto elementBytes = static_cast<std::uint32_t>(sizeOf(buffer.type));
        CheckedBuffer checked{buffer.length * elementBytes, elementBytes, buffer.readOnly, buffer.writeOnly};
        if (!buffer.initial) {
            checked.written = ByteBits(checked.bytes);
            checked.writtenElements = Array::filled({ScalarType::UChar}, (buffer.length + 7) / 8);
        }
        m_run->buffers.add(std::move(checked));
    }
}

Checker::~Checker() = default;

Table<BufferIndex, std::optional<Array>> Checker::transfer(const std::vector<Transfer>& transfers) {
    std::set<BufferIndex> targets;
    for (const Transfer& transfer : transfers) {
        markTransferred(transfer, m_run->buffers);
        targets.insert(transfer.target);
    }
    Table<BufferIndex, std::optional<Array>> writtenBits;
    for (CheckedBuffer& buffer : m_run->buffers) {
        if (targets.contains(writtenBits.endKey())) {
            buffer.writtenElements = writtenElementsOf(buffer);
        }
        writtenBits.add(buffer.writtenElements);
    }
    return writtenBits;
}

void Checker::beginPass(PassIndex index, const Pass& pass, const Table<BufferIndex, std::optional<Array>>& contents) {
    if (pass.range.groupSize() > Stamp::byCopy) {
        throw InputError("Work-groups of more than 16,384 work-items cannot be checked.");
    }
    Table<BufferIndex, std::uint64_t> bufferBytes;
    for (CheckedBuffer& buffer : m_run->buffers) {
        const BufferIndex next = bufferBytes.add(buffer.bytes);
        buffer.contents = next < contents.endKey() ? contents[next] : std::nullopt;
    }
    m_run->pass.reset();
    m_run->pass =
        std::make_unique<PassChecker>(*m_run->program, m_run->dependences, index, pass,
                                      bindObjects(*m_run->program, pass, bufferBytes), m_run->buffers, m_run->tally);
    for (BufferIndex buffer; buffer < m_run->buffers.endKey(); ++buffer) {
        // What an earlier pass failed to write after it diverged is no fault of this one, and every read of a
        // write-only buffer is reported as such.
        if (m_run->derailed || m_run->buffers[buffer].writeOnly) {
            m_run->pass->excuse(buffer);
        }
    }
}

void Checker::check(const LogSlice& slice) {
    m_run->pass->check(slice);
}

std::optional<Doubt> Checker::takeDoubt() {
    return m_run->pass->takeDoubt();
}

void Checker::reportRunaway(SiteId site, GroupIndex group, ItemIndex item) {
    m_run->pass->reportRunaway({group, item, site});
}

bool Checker::isSpotless() const {
    const auto isSpoiled = [](const CheckedBuffer& buffer) { return buffer.spoiled.tracks(); };
    return (m_run->pass ? m_run->pass->tally() : m_run->tally).isEmpty() && !m_run->derailed &&
           std::ranges::none_of(m_run->buffers, isSpoiled);
}

const ByteBits& Checker::writtenBytesOf(BufferIndex buffer) const {
    return m_run->buffers[buffer].written;
}

void Checker::accept(Screened screened) {
    m_run->pass->accept(std::move(screened));
}

PassCheck Checker::endPass() {
    const auto pass = std::move(m_run->pass);
    m_run->derailed |= pass->derailed();
    return pass->finish(m_run->buffers, m_run->tally);
}

std::vector<Finding> Checker::findings() const {
    const Tally& tally = m_run->tally;
    std::vector<Finding> causes = findingsIn(*m_run->program, tally.faults, tally.races, tally.overruns);
    std::vector<Finding> consequences = findingsIn(*m_run->program, tally.consequentFaults, tally.consequentRaces, {});
    if (causes.empty()) {
        return consequences;
    }
    for (const Finding& consequence : consequences) {
        causes.front().consequences.push_back(consequence.kind);
    }
    return causes;
}

} // namespace lanescope
