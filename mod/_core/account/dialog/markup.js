// A plain string, since a component would have to be fetched and waited for. All that varies is bound as text.
export const CHANGE = `
  <form @submit.prevent="submit()">
    <h2 id="account-dialog-title" x-text="title"></h2>
    <p id="account-dialog-text" x-show="text" x-text="text"></p>
    <template x-for="field in fields">
      <label :class="{ 'account-choice': field.type === 'checkbox' }">
        <span x-text="field.label"></span>
        <input x-init="setUp($el, field)" autocapitalize="none" spellcheck="false">
      </label>
    </template>
    <label>
      <span>Your password</span>
      <input name="password" type="password" autocomplete="current-password" required>
    </label>
    <p class="account-error" role="alert" x-show="failure" x-text="failure"></p>
    <footer>
      <button class="secondary-button" type="button" :disabled="isBusy" @click="close()">Cancel</button>
      <button class="primary-button" :aria-disabled="isBusy" x-text="verb"></button>
    </footer>
  </form>`;

export const TOKEN = `
  <form method="dialog">
    <h2 id="account-dialog-title">Copy the token now</h2>
    <p id="account-dialog-text">It is shown only this once.</p>
    <label><span>Token</span><input readonly :value="token" @focus="$el.select()"></label>
    <footer>
      <button class="secondary-button" type="button" x-show="navigator.clipboard" @click="copy()" x-text="copyText"></button>
      <button class="primary-button">Done</button>
    </footer>
  </form>`;
