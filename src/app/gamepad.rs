//! Gamepads, through `gilrs`.
//! What a button does is decided in `controls`, which needs no hardware to test.

use super::controls::Device;
use super::note::note;
use super::session::{Mode, Session};
use crate::Error;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};

/// gilrs's default filters would add a dead zone to the one in the controls' file.
pub(super) fn open() -> Option<Gilrs> {
    let builder = GilrsBuilder::new().with_default_filters(false);
    let pads = builder.set_update_state(false).build();
    pads.inspect_err(|error| note(format_args!("note: gamepads are not available ({error})")))
        .ok()
}

/// Hands the session every event that is waiting.
pub(super) fn poll(pads: &mut Gilrs, session: &mut Session<dyn Mode>) -> Result<(), Error> {
    // Some pads report the cross as two axes. The filter goes by the buttons that `update` has seen.
    while let Some(report) = pads.next_event().filter_ev(&axis_dpad_to_button, pads) {
        pads.update(&report);
        let event = report.event;
        match event {
            EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                let down = matches!(event, EventType::ButtonPressed(..));
                session.button(Device::Gamepad, &name(button), down)?;
            }
            EventType::AxisChanged(Axis::LeftStickX, value, _) => {
                session.live.controls.move_stick(0, value.into())
            }
            EventType::AxisChanged(Axis::LeftStickY, value, _) => {
                session.live.controls.move_stick(1, value.into())
            }
            EventType::Disconnected => session.live.controls.release_all(),
            _ => {}
        }
    }
    Ok(())
}

fn name(button: gilrs::Button) -> String {
    format!("{button:?}")
}

#[cfg(test)]
mod tests {
    use crate::Project;
    use crate::load::Loader;
    use gilrs::Button::*;

    #[test]
    fn every_button_can_be_bound_by_the_name_that_it_arrives_under() {
        let buttons = [
            South,
            East,
            North,
            West,
            DPadLeft,
            DPadRight,
            DPadUp,
            DPadDown,
            LeftTrigger,
            LeftTrigger2,
            RightTrigger,
            RightTrigger2,
            Select,
            Start,
            Mode,
            LeftThumb,
            RightThumb,
        ];
        let names = buttons.map(super::name);
        let project = Project::embedded().with_file(
            "configs/controls.yaml",
            format!("gamepad: {{jump: [{}]}}", names.join(", ")),
        );
        assert_eq!(
            Loader::new(&project).bindings().unwrap().gamepad[&crate::load::Command::Jump],
            names
        );
    }
}
