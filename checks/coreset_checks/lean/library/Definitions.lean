/-! # Definitions

All that a statement is made of. To know what a theorem below says, read this part alone. -/
namespace Coreset
open Lean.Grind Std

/-- The numbers: any linearly ordered field, such as the rationals or the reals. `x / 0` is 0. -/
class OrderedField (R : Type) extends
    Field R, LE R, LT R, LawfulOrderLT R, IsLinearOrder R, OrderedRing R where
  decidableLE : DecidableLE R

instance : OrderedField Rat where
  decidableLE := inferInstance

scoped instance {R : Type} [OrderedField R] : DecidableLE R := OrderedField.decidableLE
scoped instance {R : Type} [OrderedField R] : Nonempty R := ⟨0⟩
attribute [scoped instance] Semiring.natCast Ring.intCast

variable {R X : Type} [OrderedField R] {n : Nat}

def maximum (a b : R) : R := if a ≤ b then b else a
def minimum (a b : R) : R := if a ≤ b then a else b
abbrev abs (a : R) : R := maximum a (-a)
def Whole (t : R) : Prop := ∃ k : Int, t = k

open Classical in
/-- The whole number in [t, t + 1). Among the rationals and the reals there always is one. -/
noncomputable def ceil (t : R) : R :=
  if h : ∃ k : Int, t ≤ (k : R) ∧ (k : R) < t + 1 then ((h.choose : Int) : R) else t

def sum : List X → (X → R) → R
  | [], _ => 0
  | x :: rest, f => f x + sum rest f

/-! ## Sets of points -/

/-- Finitely many points, each after its weight. -/
abbrev Points (R X : Type) := List (R × X)

/-- Σ w(p)·f(p). -/
def avg : Points R X → (X → R) → R
  | [], _ => 0
  | (w, p) :: rest, f => w * f p + avg rest f

/-- The weights are positive, and add up to 1. -/
structure IsSet (P : Points R X) : Prop where
  positive : ∀ a ∈ P, 0 < a.1
  total : avg P (fun _ => 1) = 1

def support (P : Points R X) (x : X) : Prop := ∃ w, (w, x) ∈ P
def Within (P : Points R X) (region : X → Prop) : Prop := ∀ p, support P p → region p

/-- The union, with weight t on P. -/
def mix (P Q : Points R X) (t : R) : Points R X :=
  P.map (fun a => (t * a.1, a.2)) ++ Q.map (fun a => ((1 - t) * a.1, a.2))

/-! ## Metrics and costs -/

structure IsMetric (d : X → X → R) : Prop where
  self : ∀ x, d x x = 0
  symm : ∀ x y, d x y = d y x
  triangle : ∀ x y z, d x z ≤ d x y + d y z
  separates : ∀ x y, d x y = 0 → x = y

def cost (d : X → X → R) (P : Points R X) (x : X) : R := avg P fun p => d p x
def meanDistance (d : X → X → R) (P Q : Points R X) : R := avg P fun p => cost d Q p

/-- opt(P) is written as the cost of a median. -/
def IsMedian (d : X → X → R) (P : Points R X) (μ : X) : Prop := ∀ x, cost d P μ ≤ cost d P x
def IsMedianAmong (d : X → X → R) (P : Points R X) (allowed : X → Prop) (μ : X) : Prop :=
  allowed μ ∧ ∀ x, allowed x → cost d P μ ≤ cost d P x

def l1 (R : Type) [OrderedField R] (n : Nat) (x y : Fin n → R) : R :=
  sum (List.finRange n) fun i => abs (x i - y i)

/-- A coordinate and a level. -/
abbrev Threshold (R : Type) (n : Nat) := Fin n × R
def accepts (τ : Threshold R n) (x : Fin n → R) : R := if x τ.1 ≤ τ.2 then 1 else 0
def share (P : Points R (Fin n → R)) (τ : Threshold R n) : R := avg P fun p => accepts τ p

/-! ## Coresets, as in Stable Coresets -/

/-- Definition 1.1, where μ is a median of P and ν is one of Q. -/
def Weak (d : X → X → R) (P Q : Points R X) (μ ν : X) (ε η : R) : Prop :=
  ∀ x, cost d Q x ≤ (1 + ε) * cost d Q ν → cost d P x ≤ (1 + η) * cost d P μ

/-- Definition 1.2. -/
def Strong (d : X → X → R) (P Q : Points R X) (ε : R) : Prop :=
  ∀ x, (1 - ε) * cost d P x ≤ cost d Q x ∧ cost d Q x ≤ (1 + ε) * cost d P x

/-- Definition 1.3. -/
def Stable (d : X → X → R) (P Q : Points R X) (ε η : R) : Prop :=
  ∀ x y, cost d Q x ≤ (1 + ε) * cost d Q y → cost d P x ≤ (1 + η) * cost d P y

/-- Equation (4): a relative cost-difference approximation. -/
def RCDA (d : X → X → R) (P Q : Points R X) (μ : X) (ε : R) : Prop :=
  ∀ x, abs ((cost d P x - cost d P μ) - (cost d Q x - cost d Q μ)) ≤ ε * cost d P x

/-- Definition 4.3. -/
def Approximation (P Q : Points R (Fin n → R)) (ε : R) : Prop :=
  ∀ τ, abs (share Q τ - share P τ) ≤ ε

/-- Section 5. -/
def Dispersed (d : X → X → R) (P : Points R X) (C : R) : Prop :=
  ∀ x, support P x → ∀ y, support P y → d x y ≤ C * meanDistance d P P

/-! ## Samples -/

/-- Every sequence of m independent draws from P, with its probability. -/
def draws (P : Points R X) : Nat → Points R (List X)
  | 0 => [(1, [])]
  | m + 1 => P.flatMap fun a => (draws P m).map fun b => (a.1 * b.1, a.2 :: b.2)

/-- These points, with equal weights. -/
def uniform (drawn : List X) : Points R X := drawn.map fun p => (1 / (drawn.length : R), p)

def expectation (P : Points R X) (m : Nat) (f : Points R X → R) : R :=
  avg (draws P m) fun drawn => f (uniform drawn)

open Classical in
noncomputable def probability (P : Points R X) (m : Nat) (event : Points R X → Prop) : R :=
  expectation P m fun Q => if event Q then 1 else 0

end Coreset
