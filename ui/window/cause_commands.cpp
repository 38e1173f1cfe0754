#include "ui/window/cause_commands.h"

#include "core/analysis/cause/wrong_values.h"
#include "core/analysis/inquiry/account.h"
#include "ui/kit/controls/controls.h"
#include "ui/kit/controls/tab_card.h"
#include "ui/panels/buffers/buffer_panel.h"
#include "ui/panels/findings/findings_panel.h"
#include "ui/panels/findings/smaller_offer.h"
#include "ui/panels/inquiry/inquiry_card.h"

namespace lanescope {
namespace {

class CauseFollower : public QObject {
public:
    CauseFollower(Session* session, QWidget* panels)
        : QObject(panels), m_session(session), m_panels(panels), m_inquirer(panels->findChild<Inquirer*>()) {}

    void goToClue(std::size_t place) {
        const Recording& recording = *m_session->cursor.recording();
        const Clue clue = recording.clues[place];
        if (clue.witness) {
            m_session->runs.traceWitness(clue.pass, *clue.witness, [this, clue] { showWitness(clue); });
        } else if (!clue.locations.empty()) {
            const SourceLocation line = clue.locations.front();
            m_inquirer->runToLine(toQt(recording.program->files[line.file].name), static_cast<int>(line.line),
                                  Direction::Forward);
        } else if (clue.kind == Clue::Kind::WrongCells) {
            auto* buffers = m_panels->findChild<BufferPanel*>();
            for (QWidget* holder = buffers; holder != nullptr; holder = holder->parentWidget()) {
                if (auto* tabs = dynamic_cast<TabCard*>(holder)) {
                    tabs->showPage(buffers);
                }
            }
            buffers->showReference();
        }
    }

    /// A wrong cell is followed as soon as it is picked, and any other when the user asks.
    void followPickedCell(bool isAsked) {
        const Inquiry* inquiry = m_inquirer->inquiry().get();
        const BufferCell* cell = inquiry != nullptr ? std::get_if<BufferCell>(&inquiry->subject()) : nullptr;
        if (cell == nullptr || (!isAsked && inquiry == m_handled.lock().get())) {
            return;
        }
        m_handled = m_inquirer->inquiry();
        const bool isJustTraced = std::exchange(m_traced, std::nullopt) == *cell;
        if (!isAsked && !isJustTraced && !isWrongCell(inquiry->recording(), *cell)) {
            return;
        }
        if (const auto write = inquiry->event()) {
            m_session->cursor.showStep(positionOf(inquiry->recording(), *write));
        } else if (!isJustTraced && mayHaveUntracedWriter(inquiry->recording(), *cell) &&
                   (isAsked || !m_session->choices.isReplay())) {
            m_session->runs.traceWriter(*cell, [this, wanted = *cell] {
                m_traced = wanted;
                m_inquirer->ask(wanted);
            });
        }
    }

private:
    void showWitness(const Clue& clue) {
        const Recording& recording = *m_session->cursor.recording();
        const auto event = clue.pass < recording.passes.endKey()
                               ? locate(*recording.passes[clue.pass].trace, clue.witness.value())
                               : std::nullopt;
        if (!event) {
            m_session->messages.report("The kernel ran again to trace that work-group, and took another path.");
            return;
        }
        m_session->cursor.showStep(positionOf(recording, EventPlace{clue.pass, *event}));
        m_inquirer->ask(EventPlace{clue.pass, *event});
    }

    Session* m_session;
    QWidget* m_panels;
    Inquirer* m_inquirer;
    std::weak_ptr<const Inquiry> m_handled;
    std::optional<BufferCell> m_traced;
};

} // namespace

void addCauseCommands(Session* session, QWidget* panels) {
    auto* follower = new CauseFollower(session, panels);
    auto* findings = panels->findChild<FindingsPanel*>();
    findings->setOffer(new SmallerOffer(session, findings));
    QObject::connect(findings, &FindingsPanel::clueChosen, follower, &CauseFollower::goToClue);
    QObject::connect(
        panels->findChild<Inquirer*>(), &Inquirer::inquiryChanged, follower, [=] { follower->followPickedCell(false); },
        Qt::QueuedConnection);
    QObject::connect(panels->findChild<InquiryCard*>(), &InquiryCard::writerWanted, follower,
                     [=] { follower->followPickedCell(true); });
}

} // namespace lanescope
