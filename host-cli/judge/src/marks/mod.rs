//! From evidence to marks.
//!
//! Each case gets a verdict and faults (`case`), and each fault costs a share of its case
//! (`credit`). Slips and a wrong form cost fixed points (`total`). Only then are the losses traced to
//! `causes`.

mod adjustment;
mod case;
mod causes;
mod credit;
pub(crate) mod example;
mod form;
mod found;
mod hold;
mod total;

pub use adjustment::Adjustment;
pub(crate) use case::{CaseMarks, finely_rounded};
pub(crate) use causes::{Cause, CauseKind};
pub(crate) use found::StrayBonus;
pub use total::{GroupMarks, Marks};
