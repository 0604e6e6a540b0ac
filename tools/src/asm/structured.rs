//! Branches and loops that need no labels, and jumps that pick their own length.

use super::Asm;
use super::expr::Value;
use super::forms::Load;
use super::layout::{Item, Jump};
use super::operands::{B, Condition, General};

/// What stands between the braces of a block.
pub trait Block: FnOnce(&mut Asm) -> &mut Asm {}
impl<F: FnOnce(&mut Asm) -> &mut Asm> Block for F {}

impl Asm {
    /// `jr` where that reaches, otherwise `jp`. Code that counts T-states names the one it means.
    #[track_caller]
    pub fn jump(&mut self, target: impl Value) -> &mut Self {
        self.any_jump(None, target)
    }

    #[track_caller]
    pub fn jump_if(&mut self, condition: impl Condition, target: impl Value) -> &mut Self {
        self.any_jump(Some(condition.code()), target)
    }

    /// Runs `body` only if the condition holds.
    #[track_caller]
    pub fn when(&mut self, condition: impl Condition, body: impl Block) -> &mut Self {
        let end = self.new_label();
        body(self.jump_unless(condition, &end)).label(end)
    }

    #[track_caller]
    pub fn when_else(
        &mut self,
        condition: impl Condition,
        then: impl Block,
        otherwise: impl Block,
    ) -> &mut Self {
        let end = self.new_label();
        otherwise(self.when(condition, |asm| then(asm).jump(&end))).label(end)
    }

    /// Runs `body` again and again until it ends with the condition true.
    #[track_caller]
    pub fn repeat_until(&mut self, condition: impl Condition, body: impl Block) -> &mut Self {
        let top = self.here();
        body(self).jump_unless(condition, top)
    }

    /// Runs `body` `count` times, counting down in B.
    #[track_caller]
    pub fn times<Count>(&mut self, count: Count, body: impl Block) -> &mut Self
    where
        General: Load<Count>,
    {
        let top = self.ld(B, count).here();
        body(self).djnz(top)
    }

    #[track_caller]
    fn jump_unless(&mut self, condition: impl Condition, target: impl Value) -> &mut Self {
        self.any_jump(Some(condition.code() ^ 1), target)
    }

    #[track_caller]
    fn any_jump(&mut self, condition: Option<u8>, target: impl Value) -> &mut Self {
        let long = condition.is_some_and(|code| code > 3);
        self.item(Item::Jump(Jump { condition, target: self.scoped(target), long }))
    }
}
