// A bundle of its own, which an idle hook never loads.
export { act } from '@forge/core/gate'
