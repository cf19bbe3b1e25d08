//! The module of the fifth-edition views.

oddsmith::worker_main!([Some(&oddsmith::views::fight::LEAN)]);
