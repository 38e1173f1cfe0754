#include "ui/panels/charts/comparison_menu.h"

#include "ui/kit/controls/controls.h"

namespace lanescope {

ComparisonMenu::ComparisonMenu(QWidget* parent, std::function<void()> changed)
    : QMenu(parent), m_changed(std::move(changed)) {}

void ComparisonMenu::suggest(const Experiment& lesson) {
    if (!m_userChose) {
        m_lessons = {lesson};
    }
}

void ComparisonMenu::addTick(QMenu* menu, const QString& text, bool isCurrent, bool isTicked,
                             std::function<void(bool)> set) {
    QAction* action = menu->addAction(withoutMnemonics(text), this, [this, set = std::move(set)](bool ticked) {
        set(ticked);
        m_changed();
    });
    action->setCheckable(true);
    action->setChecked(isCurrent || isTicked);
    action->setEnabled(!isCurrent);
}

void ComparisonMenu::offer(const std::vector<Experiment>& lessons, const std::vector<DeviceInfo>& devices,
                           const Experiment& currentLesson, const DeviceInfo& currentDevice) {
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    clear();
    std::map<std::string, QMenu*> families;
    for (const Experiment& lesson : lessons) {
        if (!lesson.defaultInput || !lesson.twin.empty()) {
            continue;
        }
        QMenu*& family = families[lesson.family];
        if (family == nullptr) {
            family = addMenu(withoutMnemonics(toQt(lesson.family)));
        }
        addTick(family, toQt(lesson.title), lesson.id == currentLesson.id,
                std::ranges::count(m_lessons, lesson.id, &Experiment::id) != 0, [this, lesson](bool ticked) {
                    m_userChose = true;
                    std::erase_if(m_lessons, [&](const Experiment& each) { return each.id == lesson.id; });
                    if (ticked) {
                        m_lessons.push_back(lesson);
                    }
                });
    }
    addSeparator();
    for (const DeviceInfo& device : devices) {
        addTick(this, QString("#%1 %2").arg(device.index).arg(toQt(device.name)), device == currentDevice,
                std::ranges::count(m_devices, device) != 0, [this, device](bool ticked) {
                    std::erase(m_devices, device);
                    if (ticked) {
                        m_devices.push_back(device);
                    }
                });
    }
}

} // namespace lanescope
